/* Databases, functions, macros, LOAD, MSCK, ANALYZE, SHOW and DESCRIBE. */
parser grammar Commands;

tokens {
  TOK_CREATEDATABASE; TOK_DROPDATABASE; TOK_SWITCHDATABASE; TOK_DATABASECOMMENT;
  TOK_DATABASELOCATION; TOK_DATABASE_MANAGEDLOCATION; TOK_DATABASEPROPERTIES; TOK_DBPROPLIST;
  TOK_CREATEFUNCTION; TOK_DROPFUNCTION; TOK_RELOADFUNCTIONS; TOK_TEMPORARY; TOK_RESOURCE_LIST;
  TOK_RESOURCE_URI; TOK_JAR; TOK_FILE; TOK_ARCHIVE; TOK_CREATEMACRO; TOK_DROPMACRO; TOK_LOAD;
  TOK_MSCK; TOK_ANALYZE; TOK_SHOWDATABASES; TOK_SHOWTABLES; TOK_TABLE_TYPE; TOK_SHOWVIEWS;
  TOK_SHOWCOLUMNS; TOK_SHOWFUNCTIONS; TOK_SHOWPARTITIONS; TOK_SHOW_CREATETABLE;
  TOK_SHOW_CREATEDATABASE; TOK_SHOW_TABLESTATUS; TOK_SHOW_TBLPROPERTIES; TOK_SHOWCONF;
  TOK_INPUTFORMAT; TOK_DESCTABLE; TOK_TABTYPE; TOK_DESCFUNCTION; TOK_DESCDATABASE;
}

command
  : KW_CREATE database ifNotExists? identifier databaseClause*
    -> ^(TOK_CREATEDATABASE identifier ifNotExists? databaseClause*)
  | KW_DROP database ifExists? identifier reach? -> ^(TOK_DROPDATABASE identifier ifExists? reach?)
  | KW_USE identifier -> ^(TOK_SWITCHDATABASE identifier)
  | KW_CREATE temporary? KW_FUNCTION functionName KW_AS StringLiteral resources?
    -> ^(TOK_CREATEFUNCTION functionName StringLiteral resources? temporary?)
  | KW_DROP temporary? KW_FUNCTION ifExists? functionName
    -> ^(TOK_DROPFUNCTION functionName ifExists? temporary?)
  | KW_RELOAD (KW_FUNCTION | KW_FUNCTIONS) -> TOK_RELOADFUNCTIONS
  | KW_CREATE KW_TEMPORARY KW_MACRO identifier LPAREN typedColumns? RPAREN expression
    -> ^(TOK_CREATEMACRO identifier typedColumns? expression)
  | KW_DROP KW_TEMPORARY KW_MACRO ifExists? identifier -> ^(TOK_DROPMACRO identifier ifExists?)
  | KW_LOAD KW_DATA KW_LOCAL? KW_INPATH StringLiteral KW_OVERWRITE? KW_INTO KW_TABLE tableOrPartition
    loadedFormat?
    -> ^(TOK_LOAD StringLiteral tableOrPartition KW_LOCAL? KW_OVERWRITE? loadedFormat?)
  | KW_MSCK KW_REPAIR? KW_TABLE tableName (repairMode KW_PARTITIONS)? partitionFilter?
    -> ^(TOK_MSCK KW_REPAIR? tableName repairMode? partitionFilter?)
  | KW_ANALYZE KW_TABLE tableOrPartition KW_COMPUTE KW_STATISTICS
    (KW_NOSCAN | KW_FOR KW_COLUMNS columnNames?)?
    -> ^(TOK_ANALYZE tableOrPartition KW_NOSCAN? KW_COLUMNS? columnNames?)
  | KW_SHOW! show
  | (KW_DESCRIBE | KW_DESC)! describe
  ;

database : KW_DATABASE | KW_SCHEMA ;

databaseClause
  : KW_COMMENT StringLiteral -> ^(TOK_DATABASECOMMENT StringLiteral)
  | KW_LOCATION StringLiteral -> ^(TOK_DATABASELOCATION StringLiteral)
  | KW_MANAGEDLOCATION StringLiteral -> ^(TOK_DATABASE_MANAGEDLOCATION StringLiteral)
  | KW_WITH! databaseProperties
  ;

databaseProperties
  : KW_DBPROPERTIES LPAREN property (COMMA property)* RPAREN
    -> ^(TOK_DATABASEPROPERTIES ^(TOK_DBPROPLIST property+))
  ;

temporary : KW_TEMPORARY -> TOK_TEMPORARY ;

resources : KW_USING resource (COMMA resource)* -> ^(TOK_RESOURCE_LIST resource+) ;

resource
  : KW_JAR StringLiteral -> ^(TOK_RESOURCE_URI TOK_JAR StringLiteral)
  | KW_FILE StringLiteral -> ^(TOK_RESOURCE_URI TOK_FILE StringLiteral)
  | KW_ARCHIVE StringLiteral -> ^(TOK_RESOURCE_URI TOK_ARCHIVE StringLiteral)
  ;

repairMode : KW_ADD | KW_DROP | KW_SYNC ;

show
  : (KW_DATABASES | KW_SCHEMAS) pattern? -> ^(TOK_SHOWDATABASES pattern?)
  | KW_EXTENDED? KW_TABLES inDatabase? (pattern | tableType)?
    -> ^(TOK_SHOWTABLES inDatabase? pattern? tableType? KW_EXTENDED?)
  | KW_VIEWS inDatabase? pattern? -> ^(TOK_SHOWVIEWS inDatabase? pattern?)
  | KW_SORTED? KW_COLUMNS (KW_FROM | KW_IN) tableName inDatabase? pattern?
    -> ^(TOK_SHOWCOLUMNS tableName inDatabase? pattern? KW_SORTED?)
  | KW_FUNCTIONS (KW_LIKE? nameOrString)? -> ^(TOK_SHOWFUNCTIONS KW_LIKE? nameOrString?)
  | KW_PARTITIONS tableName partitionSpec? whereClause? orderBy? limit?
    -> ^(TOK_SHOWPARTITIONS tableName partitionSpec? whereClause? orderBy? limit?)
  | KW_CREATE KW_TABLE tableName -> ^(TOK_SHOW_CREATETABLE tableName)
  | KW_CREATE database identifier -> ^(TOK_SHOW_CREATEDATABASE identifier)
  | KW_TABLE KW_EXTENDED ((KW_FROM | KW_IN) identifier)? KW_LIKE nameOrString partitionSpec?
    -> ^(TOK_SHOW_TABLESTATUS nameOrString identifier? partitionSpec?)
  | KW_TBLPROPERTIES tableName (LPAREN StringLiteral RPAREN)?
    -> ^(TOK_SHOW_TBLPROPERTIES tableName StringLiteral?)
  | showTransactional
  | KW_CONF StringLiteral -> ^(TOK_SHOWCONF StringLiteral)
  ;

inDatabase : (KW_FROM | KW_IN) identifier -> TOK_FROM identifier ;

pattern : KW_LIKE!? nameOrString ;

nameOrString : identifier | StringLiteral ;

tableType : KW_WHERE identifier EQUAL StringLiteral -> ^(TOK_TABLE_TYPE identifier StringLiteral) ;

describe
options { greedy = true; }
  : database KW_EXTENDED? identifier -> ^(TOK_DESCDATABASE identifier KW_EXTENDED?)
  | KW_FUNCTION KW_EXTENDED? describedFunction -> ^(TOK_DESCFUNCTION describedFunction KW_EXTENDED?)
  | (options { greedy = true; } : detail)? tableName partitionSpec? columnPath?
    -> ^(TOK_DESCTABLE ^(TOK_TABTYPE tableName partitionSpec? columnPath?) detail?)
  ;

detail : KW_EXTENDED | KW_FORMATTED ;

loadedFormat
  : KW_INPUTFORMAT StringLiteral KW_SERDE StringLiteral -> ^(TOK_INPUTFORMAT StringLiteral+)
  ;

columnPath : identifier (DOT^ identifier)* ;

// Operators and keywords are functions too.
describedFunction
  : functionName
  | StringLiteral
  | name=operatorName -> Identifier[$name.start]
  ;

operatorName
  : PLUS | MINUS | STAR | DIVIDE | MOD | AMPERSAND | TILDE | BITWISEOR | BITWISEXOR | CONCATENATE
  | KW_DIV | KW_AND | KW_OR | KW_NOT | KW_LIKE | KW_RLIKE | KW_REGEXP | KW_IN | KW_BETWEEN | KW_IF
  | KW_CASE | KW_WHEN | KW_MAP | KW_GROUPING | KW_CURRENT_DATE | KW_CURRENT_TIMESTAMP
  | equalityOperator | orderOperator
  ;
