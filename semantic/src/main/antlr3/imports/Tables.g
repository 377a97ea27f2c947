/* CREATE, DROP and TRUNCATE of tables and views, and the clauses that describe a table. */
parser grammar Tables;

tokens {
  TOK_CREATETABLE; TOK_DROPTABLE; TOK_TRUNCATETABLE; TOK_TABLE_PARTITION; TOK_CREATEVIEW;
  TOK_DROPVIEW; TOK_IFEXISTS; TOK_IFNOTEXISTS; TOK_ORREPLACE; TOK_LIKETABLE; TOK_LIKEFILE;
  TOK_TABLECOMMENT; TOK_TABLEPARTCOLS; TOK_TABLEPARTCOLNAMES; TOK_VIEWPARTCOLS;
  TOK_ALTERTABLE_BUCKETS; TOK_TABLESKEWED; TOK_TABCOLVALUE; TOK_TABCOLVALUES; TOK_TABCOLVALUE_PAIR;
  TOK_STOREDASDIRS; TOK_TABLEROWFORMAT; TOK_TABLESERIALIZER; TOK_SERDENAME; TOK_SERDEPROPS;
  TOK_TABLEROWFORMATFIELD; TOK_TABLEROWFORMATCOLLITEMS; TOK_TABLEROWFORMATMAPKEYS;
  TOK_TABLEROWFORMATLINES; TOK_TABLEROWFORMATNULL; TOK_TABLEFILEFORMAT; TOK_FILEFORMAT_GENERIC;
  TOK_TABLELOCATION; TOK_TABLEPROPERTIES; TOK_TABLEPROPLIST; TOK_TABLEPROPERTY; TOK_PRIMARY_KEY;
  TOK_FOREIGN_KEY; TOK_UNIQUE; TOK_NOT_NULL; TOK_DEFAULT_VALUE; TOK_CHECK_CONSTRAINT;
  TOK_CONSTRAINT_NAME; TOK_ENABLE; TOK_DISABLE; TOK_VALIDATE; TOK_NOVALIDATE; TOK_RELY; TOK_NORELY;
  TOK_STORAGEHANDLER; TOK_TABLEPARTCOLSBYSPEC; TOK_IDENTITY; TOK_YEAR; TOK_MONTH; TOK_DAY; TOK_HOUR;
  TOK_BUCKET; TOK_TRUNCATE;
}

tableStatement : createTable | dropTable | truncateTable | createView | dropView ;

createTable
  : KW_CREATE tableKind* KW_TABLE ifNotExists? tableName (like | tableElements)? tableClause*
    (KW_AS query)?
    -> ^(TOK_CREATETABLE tableName tableKind* ifNotExists? like? tableElements? tableClause* query?)
  ;

tableKind : KW_TEMPORARY | KW_EXTERNAL | KW_MANAGED | KW_TRANSACTIONAL ;

ifNotExists : KW_IF KW_NOT KW_EXISTS -> TOK_IFNOTEXISTS ;

ifExists : KW_IF KW_EXISTS -> TOK_IFEXISTS ;

like
  : KW_LIKE KW_FILE Identifier StringLiteral -> ^(TOK_LIKEFILE Identifier StringLiteral)
  | KW_LIKE tableName -> ^(TOK_LIKETABLE tableName)
  ;

tableElements
  : LPAREN tableElement (COMMA tableElement)* RPAREN -> ^(TOK_TABCOLLIST tableElement+)
  ;

tableElement : columnDefinition | tableConstraint ;

columnDefinition
  : identifier type before+=columnConstraint* (KW_COMMENT StringLiteral after+=columnConstraint*)?
    -> ^(TOK_TABCOL identifier type StringLiteral? $before* $after*)
  ;

columnConstraint
  : constraintName?
    ( KW_NOT KW_NULL trait* -> ^(TOK_NOT_NULL constraintName? trait*)
    | KW_DEFAULT signed trait* -> ^(TOK_DEFAULT_VALUE signed constraintName? trait*)
    | KW_CHECK LPAREN expression RPAREN trait*
      -> ^(TOK_CHECK_CONSTRAINT expression constraintName? trait*)
    | KW_PRIMARY KW_KEY trait* -> ^(TOK_PRIMARY_KEY constraintName? trait*)
    | KW_UNIQUE trait* -> ^(TOK_UNIQUE constraintName? trait*)
    | references trait* -> ^(TOK_FOREIGN_KEY references constraintName? trait*)
    )
  ;

tableConstraint
  : constraintName?
    ( KW_CHECK LPAREN expression RPAREN trait*
      -> ^(TOK_CHECK_CONSTRAINT expression constraintName? trait*)
    | KW_PRIMARY KW_KEY columns=bracketedColumnNames trait*
      -> ^(TOK_PRIMARY_KEY $columns constraintName? trait*)
    | KW_UNIQUE columns=bracketedColumnNames trait* -> ^(TOK_UNIQUE $columns constraintName? trait*)
    | KW_FOREIGN KW_KEY columns=bracketedColumnNames references trait*
      -> ^(TOK_FOREIGN_KEY $columns references constraintName? trait*)
    )
  ;

constraintName : KW_CONSTRAINT identifier -> ^(TOK_CONSTRAINT_NAME identifier) ;

references : KW_REFERENCES! tableName bracketedColumnNames ;

trait
  : (KW_ENABLE | KW_ENFORCED) -> TOK_ENABLE
  | (KW_DISABLE | KW_NOT KW_ENFORCED) -> TOK_DISABLE
  | KW_VALIDATE -> TOK_VALIDATE
  | KW_NOVALIDATE -> TOK_NOVALIDATE
  | KW_RELY -> TOK_RELY
  | KW_NORELY -> TOK_NORELY
  ;

tableClause
  : tableComment
  | KW_PARTITIONED KW_BY LPAREN
    ( columnDefinition (COMMA columnDefinition)* -> ^(TOK_TABLEPARTCOLS columnDefinition+)
    | identifier (COMMA identifier)* -> ^(TOK_TABLEPARTCOLNAMES identifier+)
    )
    RPAREN
  | KW_PARTITIONED KW_BY transforms -> ^(TOK_TABLEPARTCOLSBYSPEC transforms?)
  | storageHandler
  | buckets
  | skew
  | rowFormat
  | fileFormat
  | location
  | KW_TBLPROPERTIES! properties
  ;

location : KW_LOCATION StringLiteral -> ^(TOK_TABLELOCATION StringLiteral) ;

tableComment : KW_COMMENT StringLiteral -> ^(TOK_TABLECOMMENT StringLiteral) ;

buckets
  : KW_CLUSTERED KW_BY bracketedColumnNames (KW_SORTED KW_BY sortedColumns)? KW_INTO Number KW_BUCKETS
    -> ^(TOK_ALTERTABLE_BUCKETS bracketedColumnNames sortedColumns? Number)
  ;

sortedColumns
  : LPAREN sortedColumn (COMMA sortedColumn)* RPAREN -> ^(TOK_TABCOLNAME sortedColumn+)
  ;

sortedColumn
  : identifier (KW_ASC | down=KW_DESC)? (KW_NULLS (nulls=KW_FIRST | nulls=KW_LAST))?
    -> {sortKey($identifier.tree, $down, $nulls)}
  ;

skew
  : KW_SKEWED KW_BY bracketedColumnNames KW_ON LPAREN skewedValues RPAREN storedAsDirectories?
    -> ^(TOK_TABLESKEWED bracketedColumnNames skewedValues storedAsDirectories?)
  ;

skewedValues
  : constants
  | LPAREN constants RPAREN (COMMA LPAREN constants RPAREN)*
    -> ^(TOK_TABCOLVALUE_PAIR ^(TOK_TABCOLVALUES constants)+)
  ;

constants : constant (COMMA constant)* -> ^(TOK_TABCOLVALUE constant+) ;

constant : literal | MINUS^ literal ;

storedAsDirectories : KW_STORED KW_AS KW_DIRECTORIES -> TOK_STOREDASDIRS ;

rowFormat
  : KW_ROW KW_FORMAT
    ( serde -> ^(TOK_TABLESERIALIZER serde)
    | delimiters -> ^(TOK_TABLEROWFORMAT delimiters)
    )
  ;

serde
  : KW_SERDE StringLiteral (KW_WITH KW_SERDEPROPERTIES properties)?
    -> ^(TOK_SERDENAME StringLiteral properties?)
  ;

delimiters : KW_DELIMITED delimiter* -> ^(TOK_SERDEPROPS delimiter*) ;

delimiter
  : KW_FIELDS KW_TERMINATED KW_BY StringLiteral (KW_ESCAPED KW_BY StringLiteral)?
    -> ^(TOK_TABLEROWFORMATFIELD StringLiteral+)
  | KW_COLLECTION KW_ITEMS KW_TERMINATED KW_BY StringLiteral
    -> ^(TOK_TABLEROWFORMATCOLLITEMS StringLiteral)
  | KW_MAP KW_KEYS KW_TERMINATED KW_BY StringLiteral -> ^(TOK_TABLEROWFORMATMAPKEYS StringLiteral)
  | KW_LINES KW_TERMINATED KW_BY StringLiteral -> ^(TOK_TABLEROWFORMATLINES StringLiteral)
  | KW_NULL KW_DEFINED KW_AS StringLiteral -> ^(TOK_TABLEROWFORMATNULL StringLiteral)
  ;

fileFormat : KW_STORED! KW_AS! formatName ;

storageHandler
  : KW_STORED KW_BY handlerName (KW_WITH KW_SERDEPROPERTIES properties)?
    -> ^(TOK_STORAGEHANDLER handlerName properties?)
  ;

handlerName : Identifier | StringLiteral ;

transforms : KW_SPEC! LPAREN! (transform (COMMA! transform)*)? RPAREN! ;

transform
  : identifier -> ^(TOK_IDENTITY identifier)
  | (KW_YEAR | KW_YEARS) LPAREN identifier RPAREN -> ^(TOK_YEAR identifier)
  | (KW_MONTH | KW_MONTHS) LPAREN identifier RPAREN -> ^(TOK_MONTH identifier)
  | (KW_DAY | KW_DAYS) LPAREN identifier RPAREN -> ^(TOK_DAY identifier)
  | (KW_HOUR | KW_HOURS) LPAREN identifier RPAREN -> ^(TOK_HOUR identifier)
  | KW_BUCKET LPAREN Number COMMA identifier RPAREN -> ^(TOK_BUCKET Number identifier)
  | KW_TRUNCATE LPAREN Number COMMA identifier RPAREN -> ^(TOK_TRUNCATE Number identifier)
  ;

formatName
  : Identifier -> ^(TOK_FILEFORMAT_GENERIC Identifier)
  | KW_INPUTFORMAT StringLiteral KW_OUTPUTFORMAT StringLiteral (KW_SERDE StringLiteral)?
    -> ^(TOK_TABLEFILEFORMAT StringLiteral+)
  ;

properties
  : LPAREN property (COMMA property)* RPAREN
    -> ^(TOK_TABLEPROPERTIES ^(TOK_TABLEPROPLIST property+))
  ;

property
  : StringLiteral
    ( EQUAL StringLiteral -> ^(TOK_TABLEPROPERTY StringLiteral+)
    | -> ^(TOK_TABLEPROPERTY StringLiteral TOK_NULL)
    )
  ;

dropTable
  : KW_DROP KW_TABLE ifExists? tableName KW_PURGE? -> ^(TOK_DROPTABLE tableName ifExists? KW_PURGE?)
  ;

truncateTable
  : KW_TRUNCATE KW_TABLE? tableName partitionSpec? (KW_COLUMNS bracketedColumnNames)? KW_FORCE?
    -> ^(TOK_TRUNCATETABLE ^(TOK_TABLE_PARTITION tableName partitionSpec?)
         bracketedColumnNames? KW_FORCE?)
  ;

createView
  : KW_CREATE orReplace? KW_VIEW ifNotExists? tableName viewColumns? viewClause* KW_AS query
    -> ^(TOK_CREATEVIEW tableName orReplace? ifNotExists? viewColumns? viewClause* query)
  ;

orReplace : KW_OR KW_REPLACE -> TOK_ORREPLACE ;

viewColumns : LPAREN viewColumn (COMMA viewColumn)* RPAREN -> ^(TOK_TABCOLNAME viewColumn+) ;

viewColumn
  : identifier (KW_COMMENT StringLiteral)? -> ^(TOK_TABCOL identifier TOK_NULL StringLiteral?)
  ;

viewClause
  : tableComment
  | KW_PARTITIONED KW_ON bracketedColumnNames -> ^(TOK_VIEWPARTCOLS bracketedColumnNames)
  | KW_TBLPROPERTIES! properties
  ;

dropView : KW_DROP KW_VIEW ifExists? tableName -> ^(TOK_DROPVIEW tableName ifExists?) ;
