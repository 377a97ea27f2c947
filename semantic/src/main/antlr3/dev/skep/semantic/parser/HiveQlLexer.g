/*
 * HiveQL's tokens. Every word is an Identifier here; Tokens then gives keywords their types and
 * tells numerals from names that begin with a digit, which keeps this automaton small.
 */
lexer grammar HiveQlLexer;

tokens { Number; CharSetLiteral; }

@header { package dev.skep.semantic.parser; }

@members {
  /** Thrown at the first character of text that is no token. */
  static final class Failure extends RuntimeException {
    final int offset;

    Failure(int offset) {
      this.offset = offset;
    }
  }

  @Override
  public void reportError(RecognitionException e) {
    throw new Failure(state.tokenStartCharIndex);
  }

  /** True if the point just read begins a number such as .5 and does not follow a name. */
  private boolean atFraction() {
    int before = input.index() < 2 ? ' ' : input.LA(-2);
    return !Character.isLetterOrDigit(before) && "_`)]".indexOf(before) < 0;
  }
}

COMMA : ',' ;
COLON : ':' ;
SEMICOLON : ';' ;
LPAREN : '(' ;
RPAREN : ')' ;
LSQUARE : '[' ;
RSQUARE : ']' ;
EQUAL : '=' | '==' ;
EQUAL_NS : '<=>' ;
NOTEQUAL : '<>' | '!=' ;
LESSTHANOREQUALTO : '<=' ;
LESSTHAN : '<' ;
GREATERTHANOREQUALTO : '>=' ;
GREATERTHAN : '>' ;
PLUS : '+' ;
MINUS : '-' ;
STAR : '*' ;
DIVIDE : '/' ;
MOD : '%' ;
AMPERSAND : '&' ;
TILDE : '~' ;
BITWISEOR : '|' ;
BITWISEXOR : '^' ;
CONCATENATE : '||' ;
KW_NOT : '!' ;

DOT : '.' ({atFraction()}?=> Digit+ ((Exponent)=> Exponent)? { $type = Number; })? ;

// Quoted parts that touch are one literal: 'a''b' is ab.
StringLiteral
  : ( '\'' (~('\'' | '\\') | '\\' .)* '\''
    | '"' (~('"' | '\\') | '\\' .)* '"'
    )+
  ;

QuotedIdentifier : '`' (~'`' | '``')* '`' ;

Numeral
  : (options { greedy = true; } : Digit)+ ('.' (options { greedy = true; } : Digit)*)?
    ((Exponent)=> Exponent)? WordPart*
  ;

Identifier
  : (EncodedText)=> EncodedText { $type = CharSetLiteral; }
  | (Letter | '_') WordPart*
  | '$elem$' | '$key$' | '$value$'
  ;

// Hints are comments too: none of them changes a result.
Ignored
  : ( Space+
    | '--' ~('\n' | '\r')*
    | '/*' (options { greedy = false; } : .)* '*/'
    ) { skip(); }
  ;

fragment EncodedText
  : '_' (WordPart | '-')+ Space+ '0' ('x' | 'X') (Digit | 'a'..'f' | 'A'..'F')+
  ;

fragment Exponent : ('e' | 'E') ('+' | '-')? (options { greedy = true; } : Digit)+ ;
fragment WordPart : Letter | Digit | '_' ;
fragment Letter : 'a'..'z' | 'A'..'Z' ;
fragment Digit : '0'..'9' ;
fragment Space : ' ' | '\t' | '\r' | '\n' | '\f' | '\u00A0' | '\uFEFF' ;
