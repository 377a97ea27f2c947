/* Expressions, from the loosest operator to the tightest, and window specifications. */
parser grammar Expressions;

tokens {
  TOK_FUNCTION; TOK_FUNCTIONDI; TOK_FUNCTIONSTAR; TOK_TABLE_OR_COL; TOK_ALLCOLREF; TOK_NULL;
  TOK_ALIAS; TOK_SUBQUERY_EXPR; TOK_SUBQUERY_OP; TOK_STRINGLITERALSEQUENCE; TOK_DATELITERAL;
  TOK_TIMESTAMPLITERAL; TOK_TIMESTAMPLOCALTZLITERAL; TOK_INTERVAL_YEAR_MONTH_LITERAL;
  TOK_INTERVAL_DAY_TIME_LITERAL; TOK_INTERVAL_YEAR_LITERAL; TOK_INTERVAL_MONTH_LITERAL;
  TOK_INTERVAL_DAY_LITERAL; TOK_INTERVAL_HOUR_LITERAL; TOK_INTERVAL_MINUTE_LITERAL;
  TOK_INTERVAL_SECOND_LITERAL; TOK_WINDOWSPEC; TOK_PARTITIONINGSPEC; TOK_WINDOWRANGE;
  TOK_WINDOWVALUES; TOK_IGNORE_NULLS; TOK_RESPECT_NULLS; TOK_WITHIN_GROUP;
}

@members {
  /** True just after a bracketed literal, which may be the amount of an interval: (1) DAY. */
  private boolean afterBracketedLiteral() {
    return input.LA(-3) == LPAREN && (input.LA(-2) == Number || input.LA(-2) == StringLiteral);
  }
}

wholeExpression : expression EOF! ;

expression : conjunction (KW_OR^ conjunction)* ;

expressions : expression (COMMA! expression)* ;

conjunction : negation (KW_AND^ negation)* ;

negation : nots+=KW_NOT* equality -> {QueryTrees.prefixed($nots, $equality.tree)} ;

equality
  : (comparison -> comparison)
    ( op=equalityOperator
      ( right=comparison -> ^($op $equality $right)
      | quantifier subquery
        -> ^(TOK_SUBQUERY_EXPR ^(TOK_SUBQUERY_OP quantifier $op) subquery $equality)
      )
    | KW_IS
      ( test=truthTest -> ^(TOK_FUNCTION $test $equality)
      | KW_DISTINCT KW_FROM right=comparison
        -> ^(KW_NOT["not"] ^(EQUAL_NS["<=>"] $equality $right))
      | KW_NOT KW_DISTINCT KW_FROM right=comparison -> ^(EQUAL_NS["<=>"] $equality $right)
      )
    )*
  ;

equalityOperator : EQUAL | NOTEQUAL | EQUAL_NS ;

truthTest
  : (KW_NULL | KW_UNKNOWN) -> Identifier["isnull"]
  | KW_TRUE -> Identifier["istrue"]
  | KW_FALSE -> Identifier["isfalse"]
  | KW_NOT
    ( (KW_NULL | KW_UNKNOWN) -> Identifier["isnotnull"]
    | KW_TRUE -> Identifier["isnottrue"]
    | KW_FALSE -> Identifier["isnotfalse"]
    )
  ;

comparison
  : (bitOr -> bitOr)
    ( op=orderOperator
      ( right=bitOr -> ^($op $comparison $right)
      | quantifier subquery
        -> ^(TOK_SUBQUERY_EXPR ^(TOK_SUBQUERY_OP quantifier $op) subquery $comparison)
      )
    | test=membership[$comparison.tree] -> $test
    | not=KW_NOT test=membership[$comparison.tree] -> ^($not $test)
    )*
  ;

orderOperator : LESSTHAN | LESSTHANOREQUALTO | GREATERTHAN | GREATERTHANOREQUALTO ;

quantifier : KW_ALL | KW_SOME | any=KW_ANY -> KW_SOME[$any] ;

membership[CommonTree value]
  : KW_IN
    ( LPAREN expressions RPAREN -> ^(TOK_FUNCTION Identifier["in"] {$value} expressions)
    | subquery -> ^(TOK_SUBQUERY_EXPR ^(TOK_SUBQUERY_OP KW_IN) subquery {$value})
    )
  | KW_BETWEEN low=bitOr KW_AND high=bitOr
    -> ^(TOK_FUNCTION Identifier["between"] KW_FALSE {$value} $low $high)
  | KW_LIKE
    ( bitOr -> ^(KW_LIKE {$value} bitOr)
    | KW_ANY LPAREN expressions RPAREN -> ^(TOK_FUNCTION Identifier["likeany"] {$value} expressions)
    | KW_ALL LPAREN expressions RPAREN -> ^(TOK_FUNCTION Identifier["likeall"] {$value} expressions)
    )
  | (word=KW_RLIKE | word=KW_REGEXP) bitOr -> ^(KW_RLIKE[$word] {$value} bitOr)
  ;

bitOr : bitAnd (BITWISEOR^ bitAnd)* ;

bitAnd : concatenation (AMPERSAND^ concatenation)* ;

concatenation : sum (CONCATENATE^ sum)* ;

sum : product ((PLUS | MINUS)^ product)* ;

product : bitXor ((STAR | DIVIDE | MOD | KW_DIV)^ bitXor)* ;

bitXor : signed (BITWISEXOR^ signed)* ;

signed
  : (signs+=PLUS | signs+=MINUS | signs+=TILDE)* access
    -> {QueryTrees.prefixed($signs, $access.tree)}
  ;

access : atom (LSQUARE^ expression RSQUARE! | DOT^ identifier)* ;

atom
  : literal
  | KW_INTERVAL intervalAmount intervalUnit
    -> ^(TOK_FUNCTION Identifier["internal_interval"] intervalUnit intervalAmount)
  | caseExpression
  | specialCall
  | call
  | identifier -> ^(TOK_TABLE_OR_COL identifier)
  | subquery -> ^(TOK_SUBQUERY_EXPR TOK_SUBQUERY_OP subquery)
  | KW_EXISTS subquery -> ^(TOK_SUBQUERY_EXPR ^(TOK_SUBQUERY_OP KW_EXISTS) subquery)
  | bracketed
  ;

bracketed
  : LPAREN first=expression
    ( (COMMA rest+=expression)+ RPAREN -> ^(TOK_FUNCTION Identifier["struct"] $first $rest+)
    | RPAREN
      ( options { greedy = true; k = 1; }
      : {afterBracketedLiteral()}?=> intervalUnit
        -> ^(TOK_FUNCTION Identifier["internal_interval"] intervalUnit $first)
      | -> $first
      )
    )
  ;

literal
  : (amount=Number | amount=StringLiteral)
    ( options { greedy = true; k = 1; }
    : intervalUnit -> ^(TOK_FUNCTION Identifier["internal_interval"] intervalUnit $amount)
    | {input.LA(-1) == StringLiteral}?=> more+=StringLiteral+
      -> ^(TOK_STRINGLITERALSEQUENCE $amount $more+)
    | -> $amount
    )
  | IntegralLiteral
  | NumberLiteral
  | CharSetLiteral
  | KW_TRUE
  | KW_FALSE
  | KW_NULL -> TOK_NULL
  | KW_DATE StringLiteral -> ^(TOK_DATELITERAL StringLiteral)
  | KW_TIMESTAMP StringLiteral -> ^(TOK_TIMESTAMPLITERAL StringLiteral)
  | KW_TIMESTAMPLOCALTZ StringLiteral -> ^(TOK_TIMESTAMPLOCALTZLITERAL StringLiteral)
  | (now=KW_CURRENT_DATE | now=KW_CURRENT_TIMESTAMP) (LPAREN RPAREN)?
    -> ^(TOK_FUNCTION Identifier[$now])
  ;

intervalAmount : Number | StringLiteral | MINUS^ Number | LPAREN! expression RPAREN! ;

intervalUnit
  : (KW_YEAR | KW_YEARS)
    ( options { greedy = true; } : KW_TO KW_MONTH -> TOK_INTERVAL_YEAR_MONTH_LITERAL
    | -> TOK_INTERVAL_YEAR_LITERAL
    )
  | (KW_MONTH | KW_MONTHS) -> TOK_INTERVAL_MONTH_LITERAL
  | (KW_DAY | KW_DAYS)
    ( options { greedy = true; } : KW_TO KW_SECOND -> TOK_INTERVAL_DAY_TIME_LITERAL
    | -> TOK_INTERVAL_DAY_LITERAL
    )
  | (KW_HOUR | KW_HOURS) -> TOK_INTERVAL_HOUR_LITERAL
  | (KW_MINUTE | KW_MINUTES) -> TOK_INTERVAL_MINUTE_LITERAL
  | (KW_SECOND | KW_SECONDS) -> TOK_INTERVAL_SECOND_LITERAL
  ;

caseExpression
  : KW_CASE
    ( operand=expression branches -> ^(TOK_FUNCTION Identifier["case"] $operand branches)
    | branches -> ^(TOK_FUNCTION Identifier["when"] branches)
    )
  ;

branches : (KW_WHEN! expression KW_THEN! expression)+ (KW_ELSE! expression)? KW_END! ;

// Calls with words among their arguments. Their names are keywords only before a bracket.
specialCall
  : KW_CAST LPAREN expression KW_AS castType
    ( RPAREN -> ^(TOK_FUNCTION castType expression)
    | KW_FORMAT StringLiteral RPAREN
      -> ^(TOK_FUNCTION Identifier["cast_format"] castType expression StringLiteral)
    )
  | KW_EXTRACT LPAREN unit=identifier KW_FROM expression RPAREN
    -> ^(TOK_FUNCTION Identifier[$unit.start, timeField($unit.start, "")] expression)
  | name=KW_FLOOR LPAREN expression
    ( KW_TO unit=identifier RPAREN
      -> ^(TOK_FUNCTION Identifier[$unit.start, timeField($unit.start, "floor_")] expression)
    | RPAREN -> ^(TOK_FUNCTION Identifier[$name] expression)
    )
  | name=KW_SUBSTRING LPAREN expression
    ((COMMA expression)+ | KW_FROM expression (KW_FOR expression)?) RPAREN
    -> ^(TOK_FUNCTION Identifier[$name] expression+)
  | name=KW_TRIM LPAREN
    ( side=trimSide characters=expression? KW_FROM text=expression RPAREN
      -> ^(TOK_FUNCTION $side $text $characters?)
    | KW_FROM text=expression RPAREN -> ^(TOK_FUNCTION Identifier[$name] $text)
    | first=expression
      ( KW_FROM text=expression RPAREN -> ^(TOK_FUNCTION Identifier[$name] $text $first)
      | (COMMA characters=expression)? RPAREN
        -> ^(TOK_FUNCTION Identifier[$name] $first $characters?)
      )
    )
  ;

castType
  : type
  | KW_INTERVAL KW_YEAR KW_TO KW_MONTH -> TOK_INTERVAL_YEAR_MONTH
  | KW_INTERVAL KW_DAY KW_TO KW_SECOND -> TOK_INTERVAL_DAY_TIME
  ;

trimSide
  : KW_LEADING -> Identifier["ltrim"]
  | KW_TRAILING -> Identifier["rtrim"]
  | KW_BOTH -> Identifier["trim"]
  ;

call
  : callee LPAREN
    ( options { greedy = true; }
    : KW_DISTINCT arguments RPAREN callSuffix? -> ^(TOK_FUNCTIONDI callee arguments callSuffix?)
    | STAR RPAREN callSuffix? -> ^(TOK_FUNCTIONSTAR callee callSuffix?)
    | KW_ALL? arguments? inside=nullTreatment? RPAREN callSuffix?
      -> ^(TOK_FUNCTION callee arguments? $inside? callSuffix?)
    )
  ;

callee
  : functionName
  | (word=KW_IF | word=KW_MAP | word=KW_GROUPING) -> Identifier[$word]
  ;

arguments : expressionOrStar (COMMA! expressionOrStar)* ;

expressionOrStar
  : STAR -> TOK_ALLCOLREF
  | starredTable DOT STAR -> ^(TOK_ALLCOLREF starredTable)
  | expression
  ;

callSuffix
  : KW_WITHIN KW_GROUP LPAREN orderBy RPAREN over? -> ^(TOK_WITHIN_GROUP orderBy) over?
  | over
  ;

over
  : nullTreatment? KW_OVER
    ( identifier -> ^(TOK_WINDOWSPEC identifier nullTreatment?)
    | LPAREN windowParts RPAREN -> ^(TOK_WINDOWSPEC windowParts? nullTreatment?)
    )
  ;

nullTreatment
  : KW_IGNORE KW_NULLS -> TOK_IGNORE_NULLS
  | KW_RESPECT KW_NULLS -> TOK_RESPECT_NULLS
  ;

windowSpecification
  : identifier -> ^(TOK_WINDOWSPEC identifier)
  | LPAREN windowParts RPAREN -> ^(TOK_WINDOWSPEC windowParts?)
  ;

windowParts : identifier? partitioning? frame? ;

partitioning
  : (partitionBy | distributeBy) (order=orderBy | sort=sortBy)?
    -> ^(TOK_PARTITIONINGSPEC partitionBy? distributeBy? $order? $sort?)
  | orderBy -> ^(TOK_PARTITIONINGSPEC orderBy)
  | sortBy -> ^(TOK_PARTITIONINGSPEC sortBy)
  | clusterBy -> ^(TOK_PARTITIONINGSPEC clusterBy)
  ;

partitionBy : KW_PARTITION KW_BY expressions -> ^(TOK_DISTRIBUTEBY expressions) ;

frame
  : KW_ROWS frameBounds -> ^(TOK_WINDOWRANGE frameBounds)
  | KW_RANGE frameBounds -> ^(TOK_WINDOWVALUES frameBounds)
  ;

frameBounds : frameBound | KW_BETWEEN! frameBound KW_AND! frameBound ;

frameBound
  : (KW_UNBOUNDED | Number) (KW_PRECEDING | KW_FOLLOWING)^
  | KW_CURRENT KW_ROW!
  ;

starredTable : identifier (DOT identifier)? -> ^(TOK_TABNAME identifier+) ;
