package dev.skep.semantic.parser;

import java.util.Locale;
import org.antlr.runtime.BitSet;
import org.antlr.runtime.IntStream;
import org.antlr.runtime.MismatchedTokenException;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.RecognizerSharedState;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenStream;
import org.antlr.runtime.tree.CommonTree;
import org.jspecify.annotations.Nullable;

/**
 * The base of the generated parsers: it stops at the first error, and holds the grammar's actions.
 */
abstract class StrictParser extends org.antlr.runtime.Parser {
  /** The first token that fits no rule. */
  static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1;
    final int index;

    Mismatch(RecognitionException cause) {
      super(cause);
      this.index = cause.index;
    }
  }

  /** A clause that Hive has and Skep does not. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    final transient Token token;

    Refusal(String clause, Token token) {
      super(clause);
      this.token = token;
    }
  }

  StrictParser(TokenStream input, RecognizerSharedState state) {
    super(input, state);
  }

  @Override
  protected Object recoverFromMismatchedToken(IntStream input, int expected, BitSet follow)
      throws RecognitionException {
    throw new MismatchedTokenException(expected, input);
  }

  /** Called by a rule before it tries to recover, which it then never does. */
  @Override
  public void reportError(RecognitionException e) {
    throw new Mismatch(e);
  }

  /** Refuses a clause whose last word has just been read. */
  @SuppressWarnings(
      "DoNotCallSuggester") // A bare throw in an action makes ANTLR's next line unreachable.
  final void refuse(String clause) {
    throw new Refusal(clause, input.LT(-1));
  }

  /** The function that EXTRACT or FLOOR calls for a unit of time. */
  final String timeField(Token unit, String prefix) {
    String name = unit.getText().toLowerCase(Locale.ROOT).replaceFirst("s$", "");
    return switch (name) {
      case "year", "quarter", "month", "day", "hour", "minute", "second" -> prefix + name;
      case "week" -> prefix.isEmpty() ? "weekofyear" : prefix + name;
      case "dayofweek", "dow" -> prefix + "dayofweek";
      default -> throw new Refusal("the unit of time '" + unit.getText() + "'", unit);
    };
  }

  /**
   * Where NULLS FIRST or LAST was written, the word follows the key; else a setting may override.
   */
  final CommonTree sortKey(CommonTree key, @Nullable Token descending, @Nullable Token nulls) {
    boolean first = nulls == null ? descending != null : nulls.getType() == HiveQlParser.KW_FIRST;
    CommonTree placed =
        QueryTrees.node(first ? HiveQlParser.TOK_NULLS_FIRST : HiveQlParser.TOK_NULLS_LAST, key);
    if (nulls != null) {
      placed.addChild(new CommonTree(nulls));
    }
    return QueryTrees.node(
        descending == null
            ? HiveQlParser.TOK_TABSORTCOLNAMEASC
            : HiveQlParser.TOK_TABSORTCOLNAMEDESC,
        placed);
  }
}
