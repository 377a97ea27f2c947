/* COMPACT, and the statements that show and abort transactions, locks and compactions. */
parser grammar Transactions;

tokens {
  TOK_ALTERTABLE_COMPACT; TOK_BLOCKING; TOK_COMPACT_POOL; TOK_COMPACT_ID; TOK_COMPACTION_TYPE;
  TOK_COMPACTION_STATUS; TOK_SHOW_COMPACTIONS; TOK_SHOW_TRANSACTIONS; TOK_SHOWLOCKS;
  TOK_SHOWDBLOCKS; TOK_ABORT_TRANSACTIONS; TOK_ABORT_COMPACTIONS;
}

abortStatement
  : KW_ABORT KW_TRANSACTIONS Number+ -> ^(TOK_ABORT_TRANSACTIONS Number+)
  | KW_ABORT KW_COMPACTIONS Number+ -> ^(TOK_ABORT_COMPACTIONS Number+)
  ;

showTransactional
  : KW_TRANSACTIONS -> TOK_SHOW_TRANSACTIONS
  | KW_LOCKS
    ( options { greedy = true; }
    : database identifier KW_EXTENDED? -> ^(TOK_SHOWDBLOCKS identifier KW_EXTENDED?)
    | shownTable? KW_EXTENDED? -> ^(TOK_SHOWLOCKS shownTable? KW_EXTENDED?)
    )
  | KW_COMPACTIONS compactionScope? compactionFilter* orderBy? limit?
    -> ^(TOK_SHOW_COMPACTIONS compactionScope? compactionFilter* orderBy? limit?)
  ;

shownTable : tableName partitionSpec? -> ^(TOK_TABTYPE tableName partitionSpec?) ;

compactionScope options { greedy = true; } : database! identifier | shownTable ;

compactionFilter
  : KW_COMPACTIONID EQUAL Number -> ^(TOK_COMPACT_ID Number)
  | KW_TYPE StringLiteral -> ^(TOK_COMPACTION_TYPE StringLiteral)
  | KW_STATUS StringLiteral -> ^(TOK_COMPACTION_STATUS StringLiteral)
  | compactionPool
  ;

compaction
  : KW_COMPACT StringLiteral compactionClause* -> ^(TOK_ALTERTABLE_COMPACT StringLiteral compactionClause*)
  ;

compactionClause
  : KW_AND KW_WAIT -> TOK_BLOCKING
  | compactionPool
  | KW_WITH! KW_OVERWRITE! KW_TBLPROPERTIES! properties
  | KW_CLUSTERED KW_INTO Number KW_BUCKETS -> ^(TOK_ALTERTABLE_BUCKETS Number)
  | KW_ORDER KW_BY { refuse("ORDER BY in a compaction"); }
  ;

compactionPool : KW_POOL StringLiteral -> ^(TOK_COMPACT_POOL StringLiteral) ;
