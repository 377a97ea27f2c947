/* Materialized views, EXPORT and IMPORT. */
parser grammar Materializations;

tokens {
  TOK_CREATE_MATERIALIZED_VIEW; TOK_DROP_MATERIALIZED_VIEW; TOK_ALTER_MATERIALIZED_VIEW_REBUILD;
  TOK_ALTER_MATERIALIZED_VIEW_REWRITE; TOK_SHOWMATERIALIZEDVIEWS; TOK_REWRITE_ENABLED;
  TOK_REWRITE_DISABLED; TOK_VIEWCLUSTERCOLS; TOK_VIEWDISTRIBUTECOLS; TOK_VIEWSORTCOLS; TOK_EXPORT;
  TOK_IMPORT;
}

materializedViewStatement
  : KW_CREATE KW_MATERIALIZED KW_VIEW ifNotExists? tableName materializedViewClause* KW_AS query
    -> ^(TOK_CREATE_MATERIALIZED_VIEW tableName ifNotExists? materializedViewClause* query)
  | KW_ALTER KW_MATERIALIZED KW_VIEW tableName
    ( KW_REBUILD -> ^(TOK_ALTER_MATERIALIZED_VIEW_REBUILD tableName)
    | rewriting -> ^(TOK_ALTER_MATERIALIZED_VIEW_REWRITE tableName rewriting)
    )
  | KW_DROP KW_MATERIALIZED KW_VIEW ifExists? tableName
    -> ^(TOK_DROP_MATERIALIZED_VIEW tableName ifExists?)
  | KW_SHOW KW_MATERIALIZED KW_VIEWS inDatabase? pattern?
    -> ^(TOK_SHOWMATERIALIZEDVIEWS inDatabase? pattern?)
  ;

materializedViewClause
  : rewriting
  | viewClause
  | KW_PARTITIONED KW_ON transforms -> ^(TOK_TABLEPARTCOLSBYSPEC transforms?)
  | KW_CLUSTERED KW_ON bracketedColumnNames -> ^(TOK_VIEWCLUSTERCOLS bracketedColumnNames)
  | KW_DISTRIBUTED KW_ON bracketedColumnNames -> ^(TOK_VIEWDISTRIBUTECOLS bracketedColumnNames)
  | KW_SORTED KW_ON bracketedColumnNames -> ^(TOK_VIEWSORTCOLS bracketedColumnNames)
  | rowFormat
  | fileFormat
  | storageHandler
  | location
  ;

rewriting
  : KW_ENABLE KW_REWRITE -> TOK_REWRITE_ENABLED
  | KW_DISABLE KW_REWRITE -> TOK_REWRITE_DISABLED
  ;

exportStatement
  : KW_EXPORT KW_TABLE tableOrPartition KW_TO StringLiteral replication?
    -> ^(TOK_EXPORT tableOrPartition StringLiteral)
  | KW_IMPORT (KW_EXTERNAL? KW_TABLE tableOrPartition)? KW_FROM StringLiteral location?
    -> ^(TOK_IMPORT StringLiteral tableOrPartition? KW_EXTERNAL? location?)
  ;

replication : KW_FOR { refuse("EXPORT ... FOR REPLICATION"); } ;
