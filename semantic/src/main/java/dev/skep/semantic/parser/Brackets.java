package dev.skep.semantic.parser;

import static dev.skep.semantic.parser.HiveQlParser.COMMA;
import static dev.skep.semantic.parser.HiveQlParser.EOF;
import static dev.skep.semantic.parser.HiveQlParser.GREATERTHAN;
import static dev.skep.semantic.parser.HiveQlParser.KW_ALL;
import static dev.skep.semantic.parser.HiveQlParser.KW_ANY;
import static dev.skep.semantic.parser.HiveQlParser.KW_ARRAY;
import static dev.skep.semantic.parser.HiveQlParser.KW_AS;
import static dev.skep.semantic.parser.HiveQlParser.KW_BY;
import static dev.skep.semantic.parser.HiveQlParser.KW_CASE;
import static dev.skep.semantic.parser.HiveQlParser.KW_CLUSTER;
import static dev.skep.semantic.parser.HiveQlParser.KW_DISTINCT;
import static dev.skep.semantic.parser.HiveQlParser.KW_DISTRIBUTE;
import static dev.skep.semantic.parser.HiveQlParser.KW_END;
import static dev.skep.semantic.parser.HiveQlParser.KW_EXCEPT;
import static dev.skep.semantic.parser.HiveQlParser.KW_EXISTS;
import static dev.skep.semantic.parser.HiveQlParser.KW_FROM;
import static dev.skep.semantic.parser.HiveQlParser.KW_IN;
import static dev.skep.semantic.parser.HiveQlParser.KW_INSERT;
import static dev.skep.semantic.parser.HiveQlParser.KW_INTERSECT;
import static dev.skep.semantic.parser.HiveQlParser.KW_JOIN;
import static dev.skep.semantic.parser.HiveQlParser.KW_LIMIT;
import static dev.skep.semantic.parser.HiveQlParser.KW_MAP;
import static dev.skep.semantic.parser.HiveQlParser.KW_MINUS;
import static dev.skep.semantic.parser.HiveQlParser.KW_ORDER;
import static dev.skep.semantic.parser.HiveQlParser.KW_RANGE;
import static dev.skep.semantic.parser.HiveQlParser.KW_REDUCE;
import static dev.skep.semantic.parser.HiveQlParser.KW_ROWS;
import static dev.skep.semantic.parser.HiveQlParser.KW_SELECT;
import static dev.skep.semantic.parser.HiveQlParser.KW_SOME;
import static dev.skep.semantic.parser.HiveQlParser.KW_SORT;
import static dev.skep.semantic.parser.HiveQlParser.KW_STRUCT;
import static dev.skep.semantic.parser.HiveQlParser.KW_TRIM;
import static dev.skep.semantic.parser.HiveQlParser.KW_UNION;
import static dev.skep.semantic.parser.HiveQlParser.KW_UNIONTYPE;
import static dev.skep.semantic.parser.HiveQlParser.KW_USING;
import static dev.skep.semantic.parser.HiveQlParser.KW_VALUES;
import static dev.skep.semantic.parser.HiveQlParser.KW_WITH;
import static dev.skep.semantic.parser.HiveQlParser.LESSTHAN;
import static dev.skep.semantic.parser.HiveQlParser.LPAREN;
import static dev.skep.semantic.parser.HiveQlParser.LSQUARE;
import static dev.skep.semantic.parser.HiveQlParser.Number;
import static dev.skep.semantic.parser.HiveQlParser.QUERY_LPAREN;
import static dev.skep.semantic.parser.HiveQlParser.RPAREN;
import static dev.skep.semantic.parser.HiveQlParser.RSQUARE;
import static dev.skep.semantic.parser.HiveQlParser.SORT_LPAREN;

import dev.skep.exec.error.SourceText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.antlr.runtime.Token;

/**
 * Tells what each opening bracket encloses, which no fixed lookahead could: in ((SELECT 1) + 1) the
 * outer one holds an expression, and in ((SELECT 1) UNION SELECT 2) a query. It also bounds the
 * depth to which the parser will recurse.
 */
final class Brackets {
  private Brackets() {}

  static void classify(List<Token> tokens, SourceText source) {
    int[] closers = match(tokens, source);
    for (int i = tokens.size() - 2; i >= 0; i--) {
      if (tokens.get(i).getType() == LPAREN) {
        if (opensQuery(tokens, closers, i)) {
          tokens.get(i).setType(QUERY_LPAREN);
        } else if (opensSortKeys(tokens, closers, i)) {
          tokens.get(i).setType(SORT_LPAREN);
        }
      }
    }
  }

  /** For each opening token the index of its closing one, or 0. */
  private static int[] match(List<Token> tokens, SourceText source) {
    int[] closers = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    int typeDepth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      switch (tokens.get(i).getType()) {
        case LPAREN, LSQUARE, KW_CASE -> open.push(i);
        case RPAREN, RSQUARE, KW_END -> {
          if (!open.isEmpty()) {
            closers[open.pop()] = i;
          }
        }
        case KW_ARRAY, KW_MAP, KW_STRUCT, KW_UNIONTYPE ->
            typeDepth += tokens.get(i + 1).getType() == LESSTHAN ? 1 : 0;
        case GREATERTHAN -> typeDepth = Math.max(0, typeDepth - 1);
        default -> {}
      }
      if (open.size() + typeDepth > Parser.MAX_DEPTH) {
        throw AstBuilder.tooDeep(Tokens.position(tokens.get(i), source));
      }
    }
    return closers;
  }

  private static boolean opensQuery(List<Token> tokens, int[] closers, int bracket) {
    return switch (tokens.get(bracket + 1).getType()) {
      case KW_SELECT, KW_WITH, KW_VALUES, KW_REDUCE -> true;
      case KW_FROM -> bracket == 0 || tokens.get(bracket - 1).getType() != KW_TRIM;
      case KW_MAP -> tokens.get(bracket + 2).getType() != LPAREN;
      case QUERY_LPAREN ->
          closers[bracket + 1] > 0
              && continuesQuery(tokens, closers[bracket + 1] + 1)
              && !opensArguments(tokens, bracket);
      default -> false;
    };
  }

  /** In f((SELECT 1)) the outer bracket is the call's. */
  private static boolean opensArguments(List<Token> tokens, int bracket) {
    return bracket > 0
        && switch (tokens.get(bracket - 1).getType()) {
          case LPAREN,
              RPAREN,
              COMMA,
              KW_FROM,
              KW_JOIN,
              KW_USING,
              KW_AS,
              KW_IN,
              KW_EXISTS,
              KW_ANY,
              KW_SOME,
              KW_ALL,
              KW_DISTINCT,
              KW_UNION,
              KW_INTERSECT,
              KW_EXCEPT,
              KW_MINUS ->
              false;
          default -> true;
        };
  }

  private static boolean continuesQuery(List<Token> tokens, int at) {
    return switch (tokens.get(at).getType()) {
      case KW_UNION, KW_INTERSECT, KW_EXCEPT, KW_MINUS, KW_ORDER, RPAREN -> true;
      case KW_SORT, KW_CLUSTER, KW_DISTRIBUTE -> tokens.get(at + 1).getType() == KW_BY;
      case KW_LIMIT -> tokens.get(at + 1).getType() == Number;
      default -> false;
    };
  }

  /** Hive takes ORDER BY (a DESC, b) as a list of keys. */
  private static boolean opensSortKeys(List<Token> tokens, int[] closers, int bracket) {
    if (bracket < 2 || closers[bracket] == 0 || tokens.get(bracket - 1).getType() != KW_BY) {
      return false;
    }
    int clause = tokens.get(bracket - 2).getType();
    int after = tokens.get(closers[bracket] + 1).getType();
    boolean ends =
        switch (after) {
          case EOF, RPAREN, KW_LIMIT, KW_INSERT, KW_ROWS, KW_RANGE -> true;
          default -> false;
        };
    return ends && (clause == KW_ORDER || clause == KW_SORT);
  }
}
