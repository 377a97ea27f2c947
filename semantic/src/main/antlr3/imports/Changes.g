/*
 * UPDATE, DELETE and MERGE. The target is always a TOK_TABREF, so that a hook which filters every
 * table reference also filters the rows that can be changed.
 */
parser grammar Changes;

tokens {
  TOK_UPDATE_TABLE; TOK_DELETE_FROM; TOK_MERGE; TOK_SET_COLUMNS_CLAUSE; TOK_MATCHED;
  TOK_NOT_MATCHED; TOK_UPDATE; TOK_DELETE;
}

changeStatement
  : KW_UPDATE changedTable setColumns whereClause?
    -> ^(TOK_UPDATE_TABLE changedTable setColumns whereClause?)
  | KW_DELETE KW_FROM changedTable whereClause? -> ^(TOK_DELETE_FROM changedTable whereClause?)
  | KW_MERGE KW_INTO changedTable KW_USING viewedSource KW_ON expression whenClause+
    -> ^(TOK_MERGE changedTable viewedSource expression whenClause+)
  ;

// SET is not reserved, but needs AS to be an alias here.
changedTable
  : tableName (KW_AS alias=identifier | bare=Identifier)? -> ^(TOK_TABREF tableName $alias? $bare?)
  ;

setColumns : KW_SET setColumn (COMMA setColumn)* -> ^(TOK_SET_COLUMNS_CLAUSE setColumn+) ;

setColumn : assignedColumn EQUAL^ expression ;

assignedColumn
  : first=identifier
    ( DOT second=identifier -> ^(DOT ^(TOK_TABLE_OR_COL $first) $second)
    | -> ^(TOK_TABLE_OR_COL $first)
    )
  ;

whenClause
  : KW_WHEN
    ( KW_MATCHED (KW_AND expression)? KW_THEN whenMatched -> ^(TOK_MATCHED whenMatched expression?)
    | KW_NOT KW_MATCHED (KW_AND expression)? KW_THEN whenNotMatched
      -> ^(TOK_NOT_MATCHED whenNotMatched expression?)
    )
  ;

whenMatched : KW_UPDATE setColumns -> ^(TOK_UPDATE setColumns) | KW_DELETE -> TOK_DELETE ;

whenNotMatched
  : KW_INSERT bracketedColumnNames? KW_VALUES LPAREN expressions RPAREN
    -> ^(TOK_INSERT bracketedColumnNames? ^(TOK_FUNCTION Identifier["struct"] expressions))
  ;
