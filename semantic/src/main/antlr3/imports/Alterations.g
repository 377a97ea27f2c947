/* ALTER of tables, partitions, views and databases. */
parser grammar Alterations;

tokens {
  TOK_ALTERTABLE; TOK_ALTERTABLE_RENAME; TOK_ALTERTABLE_RENAMEPART; TOK_ALTERTABLE_ADDPARTS;
  TOK_ALTERTABLE_DROPPARTS; TOK_PARTITIONLOCATION; TOK_ALTERTABLE_ADDCOLS;
  TOK_ALTERTABLE_REPLACECOLS; TOK_ALTERTABLE_RENAMECOL; TOK_ALTERTABLE_CHANGECOL_AFTER_POSITION;
  TOK_ALTERTABLE_PROPERTIES; TOK_ALTERTABLE_DROPPROPERTIES; TOK_ALTERTABLE_SERIALIZER;
  TOK_ALTERTABLE_SETSERDEPROPERTIES; TOK_ALTERTABLE_UNSETSERDEPROPERTIES; TOK_ALTERTABLE_FILEFORMAT;
  TOK_ALTERTABLE_LOCATION; TOK_ALTERTABLE_CLUSTER_SORT; TOK_NOT_CLUSTERED; TOK_NOT_SORTED;
  TOK_ALTERTABLE_SKEWED; TOK_ALTERTABLE_TOUCH; TOK_ALTERTABLE_PARTCOLTYPE;
  TOK_ALTERTABLE_ADDCONSTRAINT; TOK_ALTERTABLE_DROPCONSTRAINT; TOK_ALTERTABLE_OWNER;
  TOK_ALTERTABLE_UPDATECOLUMNS; TOK_ALTERTABLE_UPDATESTATS; TOK_ALTERTABLE_UPDATECOLSTATS;
  TOK_ALTERTABLE_EXCHANGEPARTITION; TOK_ALTERTABLE_MERGEFILES; TOK_CASCADE; TOK_RESTRICT; TOK_USER;
  TOK_ROLE; TOK_GROUP; TOK_ALTERVIEW; TOK_ALTERVIEW_AS; TOK_ALTERVIEW_RENAME;
  TOK_ALTERVIEW_PROPERTIES; TOK_ALTERVIEW_DROPPROPERTIES; TOK_ALTERVIEW_ADDPARTS;
  TOK_ALTERVIEW_DROPPARTS; TOK_ALTERDATABASE_PROPERTIES; TOK_ALTERDATABASE_OWNER;
  TOK_ALTERDATABASE_LOCATION; TOK_ALTERDATABASE_MANAGEDLOCATION; TOK_ALTERTABLE_SETPARTSPEC;
}

alterStatement
  : KW_ALTER KW_TABLE tableName
    ( tableChange -> ^(TOK_ALTERTABLE tableName tableChange)
    | snapshotChange -> ^(TOK_ALTERTABLE tableName snapshotChange)
    | partitionSpec? storageChange -> ^(TOK_ALTERTABLE tableName storageChange partitionSpec?)
    )
  | KW_ALTER KW_VIEW tableName viewChange -> ^(TOK_ALTERVIEW tableName viewChange)
  | KW_ALTER database identifier KW_SET
    ( databaseProperties -> ^(TOK_ALTERDATABASE_PROPERTIES identifier databaseProperties)
    | owner -> ^(TOK_ALTERDATABASE_OWNER identifier owner)
    | KW_LOCATION StringLiteral -> ^(TOK_ALTERDATABASE_LOCATION identifier StringLiteral)
    | KW_MANAGEDLOCATION StringLiteral
      -> ^(TOK_ALTERDATABASE_MANAGEDLOCATION identifier StringLiteral)
    )
  ;

// Changes to a table as a whole.
tableChange
  : KW_RENAME KW_TO tableName -> ^(TOK_ALTERTABLE_RENAME tableName)
  | KW_ADD ifNotExists? newPartition+ -> ^(TOK_ALTERTABLE_ADDPARTS ifNotExists? newPartition+)
  | KW_DROP ifExists? partitionFilters KW_PURGE?
    -> ^(TOK_ALTERTABLE_DROPPARTS partitionFilters ifExists? KW_PURGE?)
  | KW_ADD tableConstraint -> ^(TOK_ALTERTABLE_ADDCONSTRAINT tableConstraint)
  | KW_DROP KW_CONSTRAINT identifier -> ^(TOK_ALTERTABLE_DROPCONSTRAINT identifier)
  | KW_SET KW_TBLPROPERTIES properties -> ^(TOK_ALTERTABLE_PROPERTIES properties)
  | KW_UNSET KW_TBLPROPERTIES ifExists? properties
    -> ^(TOK_ALTERTABLE_DROPPROPERTIES properties ifExists?)
  | KW_SET KW_PARTITION transforms -> ^(TOK_ALTERTABLE_SETPARTSPEC transforms?)
  | KW_SET owner -> ^(TOK_ALTERTABLE_OWNER owner)
  | skew -> ^(TOK_ALTERTABLE_SKEWED skew)
  | KW_NOT KW_SKEWED -> TOK_ALTERTABLE_SKEWED
  | KW_NOT storedAsDirectories -> ^(TOK_ALTERTABLE_SKEWED storedAsDirectories)
  | KW_TOUCH partitionSpec* -> ^(TOK_ALTERTABLE_TOUCH partitionSpec*)
  | KW_PARTITION KW_COLUMN LPAREN typedColumn RPAREN -> ^(TOK_ALTERTABLE_PARTCOLTYPE typedColumn)
  | KW_EXCHANGE partitionSpec KW_WITH KW_TABLE tableName
    -> ^(TOK_ALTERTABLE_EXCHANGEPARTITION partitionSpec tableName)
  | (KW_ARCHIVE | KW_UNARCHIVE) { refuse("archiving partitions"); }
  ;

// Changes that may be confined to partitions.
storageChange
  : KW_RENAME KW_TO partitionSpec -> ^(TOK_ALTERTABLE_RENAMEPART partitionSpec)
  | KW_ADD KW_COLUMNS tableElements reach? -> ^(TOK_ALTERTABLE_ADDCOLS tableElements reach?)
  | KW_REPLACE KW_COLUMNS tableElements reach? -> ^(TOK_ALTERTABLE_REPLACECOLS tableElements reach?)
  | KW_CHANGE KW_COLUMN? identifier identifier type columnConstraint* (KW_COMMENT StringLiteral)?
    columnPlace? reach?
    -> ^(TOK_ALTERTABLE_RENAMECOL identifier+ type StringLiteral? columnPlace? columnConstraint*
         reach?)
  | KW_UPDATE KW_COLUMNS reach? -> ^(TOK_ALTERTABLE_UPDATECOLUMNS reach?)
  | KW_SET KW_SERDE StringLiteral (KW_WITH KW_SERDEPROPERTIES properties)?
    -> ^(TOK_ALTERTABLE_SERIALIZER StringLiteral properties?)
  | KW_SET KW_SERDEPROPERTIES properties -> ^(TOK_ALTERTABLE_SETSERDEPROPERTIES properties)
  | KW_UNSET KW_SERDEPROPERTIES properties -> ^(TOK_ALTERTABLE_UNSETSERDEPROPERTIES properties)
  | KW_SET KW_FILEFORMAT formatName -> ^(TOK_ALTERTABLE_FILEFORMAT formatName)
  | KW_SET KW_LOCATION StringLiteral -> ^(TOK_ALTERTABLE_LOCATION StringLiteral)
  | buckets -> ^(TOK_ALTERTABLE_CLUSTER_SORT buckets)
  | KW_NOT KW_CLUSTERED -> ^(TOK_ALTERTABLE_CLUSTER_SORT TOK_NOT_CLUSTERED)
  | KW_NOT KW_SORTED -> ^(TOK_ALTERTABLE_CLUSTER_SORT TOK_NOT_SORTED)
  | KW_INTO Number KW_BUCKETS -> ^(TOK_ALTERTABLE_BUCKETS Number)
  | KW_UPDATE KW_STATISTICS KW_SET properties -> ^(TOK_ALTERTABLE_UPDATESTATS properties)
  | KW_UPDATE KW_STATISTICS KW_FOR KW_COLUMN? identifier KW_SET properties
    -> ^(TOK_ALTERTABLE_UPDATECOLSTATS identifier properties)
  | KW_CONCATENATE -> TOK_ALTERTABLE_MERGEFILES
  | compaction
  ;

newPartition
  : partitionSpec (KW_LOCATION StringLiteral)? COMMA?
    -> partitionSpec ^(TOK_PARTITIONLOCATION StringLiteral)?
  ;

partitionFilters : partitionFilter (COMMA!? partitionFilter)* ;

partitionFilter
  : KW_PARTITION LPAREN partitionTest (COMMA partitionTest)* RPAREN -> ^(TOK_PARTSPEC partitionTest+)
  ;

partitionTest : identifier partitionOperator bitOr -> ^(TOK_PARTVAL identifier partitionOperator bitOr) ;

partitionOperator : EQUAL | NOTEQUAL | KW_LIKE | orderOperator ;

columnPlace
  : KW_FIRST
  | KW_AFTER identifier -> ^(TOK_ALTERTABLE_CHANGECOL_AFTER_POSITION identifier)
  ;

reach : KW_CASCADE -> TOK_CASCADE | KW_RESTRICT -> TOK_RESTRICT ;

owner
  : KW_OWNER
    ( KW_USER identifier -> ^(TOK_USER identifier)
    | KW_ROLE identifier -> ^(TOK_ROLE identifier)
    | KW_GROUP identifier -> ^(TOK_GROUP identifier)
    )
  ;

viewChange
  : KW_AS? query -> ^(TOK_ALTERVIEW_AS query)
  | KW_RENAME KW_TO tableName -> ^(TOK_ALTERVIEW_RENAME tableName)
  | KW_SET KW_TBLPROPERTIES properties -> ^(TOK_ALTERVIEW_PROPERTIES properties)
  | KW_UNSET KW_TBLPROPERTIES ifExists? properties
    -> ^(TOK_ALTERVIEW_DROPPROPERTIES properties ifExists?)
  | KW_ADD ifNotExists? partitionSpec+ -> ^(TOK_ALTERVIEW_ADDPARTS ifNotExists? partitionSpec+)
  | KW_DROP ifExists? partitionFilters -> ^(TOK_ALTERVIEW_DROPPARTS partitionFilters ifExists?)
  ;
