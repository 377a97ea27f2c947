/* ALTER TABLE on a table's snapshots: its branches and tags, going back, and cleaning up. */
parser grammar Snapshots;

tokens {
  TOK_ALTERTABLE_CREATE_BRANCH; TOK_ALTERTABLE_CREATE_TAG; TOK_ALTERTABLE_DROP_BRANCH;
  TOK_ALTERTABLE_DROP_TAG; TOK_ALTERTABLE_RENAME_BRANCH; TOK_ALTERTABLE_REPLACE_SNAPSHOTREF;
  TOK_ALTERTABLE_EXECUTE; TOK_ALTERTABLE_CONVERT; TOK_AS_OF_TAG; TOK_AS_OF_BRANCH; TOK_RETAIN;
  TOK_WITH_SNAPSHOT_RETENTION;
  KW_FAST_FORWARD; KW_CHERRY_PICK; KW_ORPHAN_FILES;
}

snapshotChange
  : KW_CREATE replacing?
    ( KW_BRANCH ifNotExists? identifier (KW_FOR startingPoint)? retention? snapshotRetention?
      -> ^(TOK_ALTERTABLE_CREATE_BRANCH identifier startingPoint? retention? snapshotRetention?
           replacing? ifNotExists?)
    | KW_TAG ifNotExists? identifier (KW_FOR startingPoint)? retention?
      -> ^(TOK_ALTERTABLE_CREATE_TAG identifier startingPoint? retention? replacing? ifNotExists?)
    )
  | KW_REPLACE (kind=KW_BRANCH | kind=KW_TAG) identifier KW_AS KW_OF newPoint retention?
    snapshotRetention?
    -> ^(TOK_ALTERTABLE_REPLACE_SNAPSHOTREF identifier $kind newPoint retention? snapshotRetention?)
  | KW_DROP KW_BRANCH ifExists? identifier -> ^(TOK_ALTERTABLE_DROP_BRANCH identifier ifExists?)
  | KW_DROP KW_TAG ifExists? identifier -> ^(TOK_ALTERTABLE_DROP_TAG identifier ifExists?)
  | KW_RENAME KW_BRANCH identifier KW_TO identifier -> ^(TOK_ALTERTABLE_RENAME_BRANCH identifier+)
  | KW_EXECUTE procedure -> ^(TOK_ALTERTABLE_EXECUTE procedure)
  | KW_CONVERT KW_TO identifier (KW_TBLPROPERTIES properties)?
    -> ^(TOK_ALTERTABLE_CONVERT identifier properties?)
  ;

optimizeTable
  : KW_OPTIMIZE KW_TABLE tableName rewrite=KW_REWRITE KW_DATA
    -> ^(TOK_ALTERTABLE tableName
         ^(TOK_ALTERTABLE_COMPACT StringLiteral[$rewrite, "'major'"] TOK_BLOCKING))
  ;

replacing : KW_OR KW_REPLACE -> TOK_ORREPLACE ;

startingPoint
  : KW_SYSTEM_VERSION KW_AS KW_OF Number -> ^(TOK_AS_OF_VERSION Number)
  | KW_SYSTEM_TIME KW_AS KW_OF StringLiteral -> ^(TOK_AS_OF_TIME StringLiteral)
  | KW_TAG KW_AS KW_OF identifier -> ^(TOK_AS_OF_TAG identifier)
  ;

newPoint
  : KW_SYSTEM_VERSION Number -> ^(TOK_AS_OF_VERSION Number)
  | KW_BRANCH identifier -> ^(TOK_AS_OF_BRANCH identifier)
  ;

retention : KW_RETAIN Number identifier -> ^(TOK_RETAIN Number identifier) ;

snapshotRetention
  : KW_WITH KW_SNAPSHOT KW_RETENTION Number KW_SNAPSHOTS (Number identifier)?
    -> ^(TOK_WITH_SNAPSHOT_RETENTION Number+ identifier?)
  ;

procedure
  : KW_ROLLBACK LPAREN! (Number | StringLiteral) RPAREN!
  | KW_SET_CURRENT_SNAPSHOT LPAREN! (Number | StringLiteral | identifier) RPAREN!
  | KW_FAST MINUS KW_FORWARD StringLiteral StringLiteral? -> KW_FAST_FORWARD StringLiteral+
  | KW_CHERRY MINUS KW_PICK Number -> KW_CHERRY_PICK Number
  | KW_EXPIRE_SNAPSHOTS
    ( LPAREN! StringLiteral RPAREN!
    | KW_BETWEEN! StringLiteral KW_AND! StringLiteral
    | KW_RETAIN KW_LAST! Number
    )?
  | KW_DELETE KW_ORPHAN MINUS KW_FILES (KW_OLDER KW_THAN LPAREN StringLiteral RPAREN)?
    -> KW_ORPHAN_FILES StringLiteral?
  ;
