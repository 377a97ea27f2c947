/* SELECT, INSERT and set operations, and what may follow FROM. */
parser grammar Queries;

tokens {
  TOK_QUERY; TOK_CTE; TOK_INSERT; TOK_DESTINATION; TOK_INSERT_INTO; TOK_DIR; TOK_TMP_FILE; TOK_TAB;
  TOK_PARTSPEC; TOK_PARTVAL; TOK_SELECT; TOK_SELECTDI; TOK_SELEXPR; TOK_SETCOLREF; TOK_WHERE;
  TOK_GROUPBY; TOK_ROLLUP_GROUPBY; TOK_CUBE_GROUPBY; TOK_GROUPING_SETS;
  TOK_GROUPING_SETS_EXPRESSION; TOK_HAVING; TOK_WINDOWDEF; TOK_QUALIFY; TOK_ORDERBY; TOK_SORTBY;
  TOK_CLUSTERBY; TOK_DISTRIBUTEBY; TOK_LIMIT; TOK_TABSORTCOLNAMEASC; TOK_TABSORTCOLNAMEDESC;
  TOK_NULLS_FIRST; TOK_NULLS_LAST; TOK_UNIONALL; TOK_UNIONDISTINCT; TOK_INTERSECTALL;
  TOK_INTERSECTDISTINCT; TOK_EXCEPTALL; TOK_EXCEPTDISTINCT; TOK_TRANSFORM; TOK_SERDE;
  TOK_RECORDREADER; TOK_RECORDWRITER; TOK_ALIASLIST;
  TOK_FROM; TOK_TABREF; TOK_SUBQUERY; TOK_JOIN; TOK_CROSSJOIN; TOK_LEFTOUTERJOIN;
  TOK_RIGHTOUTERJOIN; TOK_FULLOUTERJOIN; TOK_LEFTSEMIJOIN; TOK_LEFTANTISEMIJOIN; TOK_UNIQUEJOIN;
  TOK_EXPLIST; TOK_LATERAL_VIEW; TOK_LATERAL_VIEW_OUTER; TOK_TABALIAS; TOK_TABLEBUCKETSAMPLE;
  TOK_TABLESPLITSAMPLE; TOK_PERCENT; TOK_ROWCOUNT; TOK_LENGTH; TOK_AS_OF_TIME; TOK_AS_OF_VERSION;
}

queryStatement
  : withClause?
    ( selectQuery -> {QueryTrees.with($selectQuery.tree, $withClause.tree)}
    | fromFirstQuery -> {QueryTrees.with($fromFirstQuery.tree, $withClause.tree)}
    | insertQuery -> {QueryTrees.with($insertQuery.tree, $withClause.tree)}
    )
  ;

query
  : withClause?
    ( selectQuery -> {QueryTrees.with($selectQuery.tree, $withClause.tree)}
    | fromFirstQuery -> {QueryTrees.with($fromFirstQuery.tree, $withClause.tree)}
    )
  ;

subquery : QUERY_LPAREN! query RPAREN! ;

withClause : KW_WITH namedQuery (COMMA namedQuery)* -> ^(TOK_CTE namedQuery+) ;

namedQuery
  : identifier bracketedColumnNames? KW_AS subquery
    -> ^(TOK_SUBQUERY subquery identifier bracketedColumnNames?)
  ;

insertQuery
  : destination withClause? selectQuery
    -> {QueryTrees.into($destination.tree, QueryTrees.with($selectQuery.tree, $withClause.tree))}
  ;

// All set operators bind alike, from the left.
selectQuery
  : terms=selectTerms arrangement -> {QueryTrees.arranged($terms.tree, $arrangement.tree)}
  ;

selectTerms
  : (selectTerm -> selectTerm)
    ( setOperator right=selectTerm
      -> {QueryTrees.combine($setOperator.tree, $selectTerms.tree, $right.tree)}
    )*
  ;

selectTerm
  : selectClause fromClause? filters
    -> ^(TOK_QUERY fromClause? ^(TOK_INSERT {QueryTrees.result()} selectClause filters?))
  | valueRows
    -> ^(TOK_QUERY ^(TOK_INSERT {QueryTrees.result()} ^(TOK_SELECT ^(TOK_SELEXPR valueRows))))
  | subquery
  ;

fromFirstQuery : terms=fromFirstTerms -> {QueryTrees.arranged($terms.tree, null)} ;

fromFirstTerms
  : (fromFirstTerm -> fromFirstTerm)
    ( setOperator right=fromFirstTerm
      -> {QueryTrees.combine($setOperator.tree, $fromFirstTerms.tree, $right.tree)}
    )*
  ;

fromFirstTerm : fromClause body+ -> ^(TOK_QUERY fromClause body+) ;

body
  : destination selectClause lateralView* filters arrangement
    -> ^(TOK_INSERT destination selectClause lateralView* filters? arrangement?)
  | selectClause lateralView* filters arrangement
    -> ^(TOK_INSERT {QueryTrees.result()} selectClause lateralView* filters? arrangement?)
  ;

setOperator
  : KW_UNION (KW_ALL -> TOK_UNIONALL | KW_DISTINCT? -> TOK_UNIONDISTINCT)
  | KW_INTERSECT (KW_ALL -> TOK_INTERSECTALL | KW_DISTINCT? -> TOK_INTERSECTDISTINCT)
  | (KW_EXCEPT | KW_MINUS) (KW_ALL -> TOK_EXCEPTALL | KW_DISTINCT? -> TOK_EXCEPTDISTINCT)
  ;

destination
  : KW_INSERT
    ( KW_INTO KW_TABLE? tableOrPartition bracketedColumnNames?
      -> ^(TOK_INSERT_INTO tableOrPartition bracketedColumnNames?)
    | KW_OVERWRITE KW_TABLE tableOrPartition ifNotExists? bracketedColumnNames?
      -> ^(TOK_DESTINATION tableOrPartition ifNotExists? bracketedColumnNames?)
    | KW_OVERWRITE KW_LOCAL? KW_DIRECTORY StringLiteral rowFormat? fileFormat?
      -> ^(TOK_DESTINATION ^(TOK_DIR StringLiteral KW_LOCAL? rowFormat? fileFormat?))
    )
  ;

tableOrPartition : tableName partitionSpec? -> ^(TOK_TAB tableName partitionSpec?) ;

partitionSpec
  : KW_PARTITION LPAREN partitionValue (COMMA partitionValue)* RPAREN
    -> ^(TOK_PARTSPEC partitionValue+)
  ;

partitionValue : identifier (EQUAL bitOr)? -> ^(TOK_PARTVAL identifier bitOr?) ;

valueRows
  : KW_VALUES valueRow (COMMA valueRow)*
    -> ^(TOK_FUNCTION Identifier["inline"] ^(TOK_FUNCTION Identifier["array"] valueRow+))
  ;

valueRow
  : LPAREN rowValue (COMMA rowValue)* RPAREN -> ^(TOK_FUNCTION Identifier["struct"] rowValue+)
  ;

rowValue : expression (KW_AS? identifier)? -> expression ^(TOK_ALIAS identifier)? ;

selectClause
  : KW_SELECT
    ( KW_ALL? selectItems -> ^(TOK_SELECT selectItems)
    | KW_DISTINCT selectItems -> ^(TOK_SELECTDI selectItems)
    | KW_TRANSFORM LPAREN arguments RPAREN script
      -> ^(TOK_SELECT ^(TOK_SELEXPR ^(TOK_TRANSFORM ^(TOK_EXPLIST arguments) script)))
    )
  | (KW_MAP | KW_REDUCE) arguments script
    -> ^(TOK_SELECT ^(TOK_SELEXPR ^(TOK_TRANSFORM ^(TOK_EXPLIST arguments) script)))
  ;

selectItems : selectItem (COMMA! selectItem)* ;

selectItem
  : expressionOrStar
    (KW_AS? identifier | KW_AS LPAREN identifier (COMMA identifier)* RPAREN)?
    -> ^(TOK_SELEXPR expressionOrStar identifier*)
  ;

script
  : in=scriptFormat (KW_RECORDWRITER writer=StringLiteral)? KW_USING program=StringLiteral
    (KW_AS (scriptColumns | LPAREN scriptColumns RPAREN))?
    out=scriptFormat (KW_RECORDREADER reader=StringLiteral)?
    -> $in ^(TOK_RECORDWRITER $writer?) $program $out ^(TOK_RECORDREADER $reader?) scriptColumns?
  ;

scriptFormat : (KW_ROW KW_FORMAT (serde | delimiters))? -> ^(TOK_SERDE serde? delimiters?) ;

scriptColumns
  : typedColumns
  | identifier (options { greedy = true; } : COMMA identifier)* -> ^(TOK_ALIASLIST identifier+)
  ;

filters : whereClause? groupBy? having? windowClause? qualify? ;

whereClause : KW_WHERE expression -> ^(TOK_WHERE expression) ;

groupBy
  : KW_GROUP KW_BY
    ( KW_ROLLUP LPAREN expressions RPAREN -> ^(TOK_ROLLUP_GROUPBY expressions)
    | KW_CUBE LPAREN expressions RPAREN -> ^(TOK_CUBE_GROUPBY expressions)
    | groupingSets -> ^(TOK_GROUPING_SETS groupingSets)
    | LPAREN RPAREN -> TOK_GROUPBY
    | expressions
      ( KW_WITH KW_ROLLUP -> ^(TOK_ROLLUP_GROUPBY expressions)
      | KW_WITH KW_CUBE -> ^(TOK_CUBE_GROUPBY expressions)
      | groupingSets -> ^(TOK_GROUPING_SETS expressions groupingSets)
      | -> ^(TOK_GROUPBY expressions)
      )
    )
  ;

groupingSets : KW_GROUPING! KW_SETS! LPAREN! groupingSet (COMMA! groupingSet)* RPAREN! ;

groupingSet
  : LPAREN RPAREN -> TOK_GROUPING_SETS_EXPRESSION
  | expression -> ^(TOK_GROUPING_SETS_EXPRESSION expression)
  ;

having : KW_HAVING expression -> ^(TOK_HAVING expression) ;

windowClause : KW_WINDOW^ windowDefinition (COMMA! windowDefinition)* ;

windowDefinition
  : identifier KW_AS windowSpecification -> ^(TOK_WINDOWDEF identifier windowSpecification)
  ;

qualify : KW_QUALIFY expression -> ^(TOK_QUALIFY expression) ;

arrangement : orderBy? clusterBy? distributeBy? sortBy? limit? ;

orderBy : KW_ORDER KW_BY sortKeys -> ^(TOK_ORDERBY sortKeys) ;

sortBy : KW_SORT KW_BY sortKeys -> ^(TOK_SORTBY sortKeys) ;

clusterBy : KW_CLUSTER KW_BY expressions -> ^(TOK_CLUSTERBY expressions) ;

distributeBy : KW_DISTRIBUTE KW_BY expressions -> ^(TOK_DISTRIBUTEBY expressions) ;

sortKeys
  : sortKey (COMMA! sortKey)*
  | SORT_LPAREN! sortKey (COMMA! sortKey)* RPAREN!
  ;

sortKey
  : expression (KW_ASC | down=KW_DESC)? (KW_NULLS (nulls=KW_FIRST | nulls=KW_LAST))?
    -> {sortKey($expression.tree, $down, $nulls)}
  ;

limit
  : KW_LIMIT first=Number
    ( COMMA count=Number -> ^(TOK_LIMIT $first $count)
    | KW_OFFSET offset=Number -> ^(TOK_LIMIT $offset $first)
    | -> ^(TOK_LIMIT $first)
    )
  ;

// Sources: tables, subqueries, joins and lateral views.

fromClause
  : KW_FROM joinedSources -> ^(TOK_FROM joinedSources)
  | KW_FROM KW_UNIQUEJOIN uniqueJoinSource (COMMA uniqueJoinSource)+
    -> ^(TOK_FROM ^(TOK_UNIQUEJOIN uniqueJoinSource+))
  ;

uniqueJoinSource
  : KW_PRESERVE? tableName KW_AS? identifier? LPAREN expressions RPAREN
    -> KW_PRESERVE? ^(TOK_TABREF tableName identifier?) ^(TOK_EXPLIST expressions)
  ;

// A comma is an inner join and binds no looser than the others.
joinedSources : viewedSource (joinOperator^ viewedSource joinCondition?)* ;

joinOperator
  : COMMA -> TOK_JOIN
  | KW_INNER? KW_JOIN -> TOK_JOIN
  | KW_CROSS KW_JOIN -> TOK_CROSSJOIN
  | KW_LEFT KW_OUTER? KW_JOIN -> TOK_LEFTOUTERJOIN
  | KW_RIGHT KW_OUTER? KW_JOIN -> TOK_RIGHTOUTERJOIN
  | KW_FULL KW_OUTER? KW_JOIN -> TOK_FULLOUTERJOIN
  | KW_LEFT KW_SEMI KW_JOIN -> TOK_LEFTSEMIJOIN
  | KW_LEFT? KW_ANTI KW_JOIN -> TOK_LEFTANTISEMIJOIN
  ;

joinCondition : KW_ON! expression | KW_USING! bracketedColumnNames ;

// The source that is viewed becomes the view's last child.
viewedSource
  : (source -> source)
    ( lateralView -> {QueryTrees.append($lateralView.tree, $viewedSource.tree)}
    | lateralTable -> {QueryTrees.append($lateralTable.tree, $viewedSource.tree)}
    )*
  ;

lateralView
  : KW_LATERAL KW_VIEW outer=KW_OUTER? call alias=identifier
    (KW_AS columns+=identifier (options { greedy = true; } : COMMA columns+=identifier)*)?
    -> {$outer == null}?
       ^(TOK_LATERAL_VIEW ^(TOK_SELECT ^(TOK_SELEXPR call $columns* ^(TOK_TABALIAS $alias))))
    -> ^(TOK_LATERAL_VIEW_OUTER ^(TOK_SELECT ^(TOK_SELEXPR call $columns* ^(TOK_TABALIAS $alias))))
  ;

lateralTable
  : COMMA? KW_LATERAL KW_TABLE tableValues KW_AS? alias=identifier
    (LPAREN columns+=identifier (COMMA columns+=identifier)* RPAREN)?
    -> ^(TOK_LATERAL_VIEW ^(TOK_SELECT ^(TOK_SELEXPR tableValues $columns* ^(TOK_TABALIAS $alias))))
  ;

tableValues : QUERY_LPAREN! valueRows RPAREN! ;

source
  : tableName properties? tableSample? asOf? sourceAlias?
    -> ^(TOK_TABREF tableName properties? tableSample? asOf? sourceAlias?)
  | KW_TABLE? subquery sourceAlias bracketedColumnNames?
    -> ^(TOK_SUBQUERY subquery sourceAlias bracketedColumnNames?)
  | LPAREN! joinedSources RPAREN!
  | identifier LPAREN KW_ON { refuse("a partitioned table function"); }
  ;

asOf
  : KW_FOR KW_SYSTEM_TIME KW_AS KW_OF bitOr -> ^(TOK_AS_OF_TIME bitOr)
  | KW_FOR KW_SYSTEM_VERSION KW_AS KW_OF bitOr -> ^(TOK_AS_OF_VERSION bitOr)
  ;

sourceAlias : KW_AS!? identifier ;

tableSample
  : KW_TABLESAMPLE LPAREN
    ( KW_BUCKET Number KW_OUT KW_OF Number (KW_ON expressions)?
      -> ^(TOK_TABLEBUCKETSAMPLE Number+ expressions?)
    | Number KW_PERCENT -> ^(TOK_TABLESPLITSAMPLE TOK_PERCENT Number)
    | Number KW_ROWS -> ^(TOK_TABLESPLITSAMPLE TOK_ROWCOUNT Number)
    | Identifier -> ^(TOK_TABLESPLITSAMPLE TOK_LENGTH Identifier)
    )
    RPAREN
  ;
