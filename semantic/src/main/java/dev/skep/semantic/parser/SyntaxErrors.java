package dev.skep.semantic.parser;

import static dev.skep.semantic.parser.HiveQlParser.BITWISEXOR;
import static dev.skep.semantic.parser.HiveQlParser.COLON;
import static dev.skep.semantic.parser.HiveQlParser.COMMA;
import static dev.skep.semantic.parser.HiveQlParser.EOF;
import static dev.skep.semantic.parser.HiveQlParser.EQUAL;
import static dev.skep.semantic.parser.HiveQlParser.GREATERTHAN;
import static dev.skep.semantic.parser.HiveQlParser.Identifier;
import static dev.skep.semantic.parser.HiveQlParser.KW_AND;
import static dev.skep.semantic.parser.HiveQlParser.KW_AS;
import static dev.skep.semantic.parser.HiveQlParser.KW_BETWEEN;
import static dev.skep.semantic.parser.HiveQlParser.KW_DIV;
import static dev.skep.semantic.parser.HiveQlParser.KW_EXCEPT;
import static dev.skep.semantic.parser.HiveQlParser.KW_FROM;
import static dev.skep.semantic.parser.HiveQlParser.KW_IN;
import static dev.skep.semantic.parser.HiveQlParser.KW_INTERSECT;
import static dev.skep.semantic.parser.HiveQlParser.KW_IS;
import static dev.skep.semantic.parser.HiveQlParser.KW_LIKE;
import static dev.skep.semantic.parser.HiveQlParser.KW_LIMIT;
import static dev.skep.semantic.parser.HiveQlParser.KW_MINUS;
import static dev.skep.semantic.parser.HiveQlParser.KW_NOT;
import static dev.skep.semantic.parser.HiveQlParser.KW_NULL;
import static dev.skep.semantic.parser.HiveQlParser.KW_OFFSET;
import static dev.skep.semantic.parser.HiveQlParser.KW_OR;
import static dev.skep.semantic.parser.HiveQlParser.KW_REGEXP;
import static dev.skep.semantic.parser.HiveQlParser.KW_RLIKE;
import static dev.skep.semantic.parser.HiveQlParser.KW_UNION;
import static dev.skep.semantic.parser.HiveQlParser.KW_USE;
import static dev.skep.semantic.parser.HiveQlParser.LESSTHAN;
import static dev.skep.semantic.parser.HiveQlParser.LPAREN;
import static dev.skep.semantic.parser.HiveQlParser.Number;
import static dev.skep.semantic.parser.HiveQlParser.QUERY_LPAREN;
import static dev.skep.semantic.parser.HiveQlParser.RPAREN;
import static dev.skep.semantic.parser.HiveQlParser.RSQUARE;
import static dev.skep.semantic.parser.HiveQlParser.StringLiteral;
import static dev.skep.semantic.parser.HiveQlParser.TILDE;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;

/**
 * Words a syntax error. ANTLR does not say what it expected, so this finds out by trial: it puts
 * each kind of token in the offending one's place and sees whether the parser gets past it.
 */
final class SyntaxErrors {
  /**
   * Each trial parses the statement again, so errors further in get no list of what was expected.
   */
  private static final int MAX_TOKENS_TRIED = 3000;

  private static final int MAX_LISTED = 12;

  /** These may follow any number, and would crowd out likelier words. */
  private static final String UNIT_OF_TIME = "(YEAR|MONTH|DAY|HOUR|MINUTE|SECOND)S?";

  private static final Map<Integer, String> SYMBOLS =
      new TreeMap<>(
          Map.of(
              LPAREN,
              "'('",
              RPAREN,
              "')'",
              RSQUARE,
              "']'",
              COMMA,
              "','",
              COLON,
              "':'",
              EQUAL,
              "'='",
              LESSTHAN,
              "'<'",
              GREATERTHAN,
              "'>'",
              StringLiteral,
              "a string",
              Number,
              "a number"));

  private final SourceText source;
  private final List<Token> tokens;
  private final StartRule rule;

  SyntaxErrors(SourceText source, List<Token> tokens, StartRule rule) {
    this.source = source;
    this.tokens = tokens;
    this.rule = rule;
  }

  SkepException explain(int index) {
    int at = Math.min(index, tokens.size() - 1);
    // A misspelt keyword often passes for an alias, and the parser stops a token or two later.
    for (int i = at; i >= Math.max(0, at - 2); i--) {
      String suggestion = keywordFor(i, at);
      if (!suggestion.isEmpty()) {
        return error(i, suggestion);
      }
    }
    if (at > MAX_TOKENS_TRIED) {
      return error(at, "");
    }
    String advice = advice(at);
    if (!advice.isEmpty()) {
      return error(at, "; " + advice);
    }
    boolean reserved =
        isWord(at) && reach(at, Identifier) == tokens.size() && !followsComma(at, KW_FROM);
    return error(
        at,
        "; expected "
            + expected(at)
            + (reserved ? "; a reserved word needs backticks to be a name" : ""));
  }

  /** What to do about the mistakes that users of other dialects make most. */
  private String advice(int at) {
    boolean afterBracket = at > 0 && tokens.get(at - 1).getType() == RPAREN;
    if (afterBracket && accepts(at, Identifier) && accepts(at, KW_AS) && !accepts(at, COMMA)) {
      return "a subquery in FROM needs an alias";
    }
    return switch (tokens.get(at).getType()) {
      case KW_UNION, KW_INTERSECT, KW_EXCEPT, KW_MINUS ->
          !accepts(at, Identifier) && (accepts(at, KW_OFFSET) || accepts(at, KW_LIMIT))
              ? "put brackets around a query that has its own order or LIMIT"
              : "";
      default -> "";
    };
  }

  private SkepException error(int index, String advice) {
    Token token = tokens.get(index);
    String text = token.getType() == StringLiteral ? "string" : "'" + token.getText() + "'";
    String found = token.getType() == EOF ? "end of the statement" : text;
    return ErrorCode.SYNTAX.at(Tokens.position(token, source), "unexpected " + found + advice);
  }

  /** Suggests a keyword that is spelt like the token and takes the parser past the error. */
  private String keywordFor(int index, int error) {
    if (tokens.get(index).getType() != Identifier || tokens.get(index).getText().length() < 3) {
      return "";
    }
    String word = tokens.get(index).getText();
    List<String> fitting = new ArrayList<>();
    Keywords.all()
        .forEach(
            (keyword, type) -> {
              boolean close = !Suggestions.didYouMean(word, List.of(keyword)).isEmpty();
              if (close && reach(index, type) > Math.min(error + 1, tokens.size() - 1)) {
                fitting.add(keyword);
              }
            });
    return Suggestions.didYouMean(word, fitting);
  }

  private String expected(int at) {
    if (accepts(at, TILDE) && accepts(at, KW_NULL)) {
      return "an expression";
    }
    List<String> choices = new ArrayList<>();
    boolean name = accepts(at, Identifier);
    boolean operator = accepts(at, BITWISEXOR);
    if (name) {
      choices.add("a name");
    }
    if (operator) {
      choices.add("an operator");
    }
    SYMBOLS.forEach(
        (type, text) -> {
          boolean covered = operator && (type == EQUAL || type == LESSTHAN || type == GREATERTHAN);
          if (!covered && accepts(at, type)) {
            choices.add(text);
          }
        });
    if (choices.isEmpty() && accepts(at, QUERY_LPAREN)) {
      choices.add("a subquery");
    }
    new TreeMap<>(Keywords.all())
        .forEach(
            (keyword, type) -> {
              boolean covered =
                  (name && isName(type))
                      || (operator && (isOperator(type) || keyword.matches(UNIT_OF_TIME)));
              if (!covered && accepts(at, type)) {
                choices.add(keyword);
              }
            });
    if (at < tokens.size() - 1 && stop(rule, endingAt(at)) > at) {
      choices.add(0, "the end of the statement");
    }
    return list(choices);
  }

  private static String list(List<String> choices) {
    if (choices.size() > MAX_LISTED) {
      return String.join(", ", choices.subList(0, MAX_LISTED)) + ", ...";
    }
    int last = choices.size() - 1;
    return last <= 0
        ? String.join("", choices)
        : String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
  }

  private static boolean isOperator(int type) {
    return switch (type) {
      case KW_AND, KW_OR, KW_NOT, KW_IS, KW_IN, KW_BETWEEN, KW_LIKE, KW_RLIKE, KW_REGEXP, KW_DIV ->
          true;
      default -> false;
    };
  }

  private static boolean isName(int type) {
    return stop(StartRule.STATEMENT, List.of(token(KW_USE), token(type), token(EOF))) == 3;
  }

  /** In "SELECT a, FROM t" the comma is the likelier mistake. */
  private boolean followsComma(int index, int type) {
    return index > 0
        && tokens.get(index).getType() == type
        && tokens.get(index - 1).getType() == COMMA;
  }

  private boolean isWord(int index) {
    return Keywords.all().containsValue(tokens.get(index).getType());
  }

  private boolean accepts(int index, int type) {
    return reach(index, type) > index;
  }

  /** Where the parser stops if the token at an index had another type; past the end if nowhere. */
  private int reach(int index, int type) {
    List<Token> trial = new ArrayList<>(tokens);
    trial.set(index, token(type));
    if (index == tokens.size() - 1) {
      trial.add(token(EOF));
    }
    return stop(rule, trial);
  }

  private List<Token> endingAt(int index) {
    List<Token> trial = new ArrayList<>(tokens.subList(0, index));
    trial.add(token(EOF));
    return trial;
  }

  private static int stop(StartRule rule, List<Token> tokens) {
    try {
      rule.parse(tokens);
      return tokens.size();
    } catch (StrictParser.Mismatch e) {
      return e.index;
    } catch (StrictParser.Refusal refusal) {
      return 0;
    }
  }

  private static Token token(int type) {
    return new CommonToken(type, "");
  }
}
