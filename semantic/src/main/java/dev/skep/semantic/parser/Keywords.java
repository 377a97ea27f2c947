package dev.skep.semantic.parser;

import static dev.skep.semantic.parser.HiveQlParser.Identifier;
import static dev.skep.semantic.parser.HiveQlParser.KW_ANTI;
import static dev.skep.semantic.parser.HiveQlParser.KW_ANY;
import static dev.skep.semantic.parser.HiveQlParser.KW_CAST;
import static dev.skep.semantic.parser.HiveQlParser.KW_CHECK;
import static dev.skep.semantic.parser.HiveQlParser.KW_EXTRACT;
import static dev.skep.semantic.parser.HiveQlParser.KW_FLOOR;
import static dev.skep.semantic.parser.HiveQlParser.KW_JOIN;
import static dev.skep.semantic.parser.HiveQlParser.KW_SOME;
import static dev.skep.semantic.parser.HiveQlParser.KW_SUBSTRING;
import static dev.skep.semantic.parser.HiveQlParser.KW_TRIM;
import static dev.skep.semantic.parser.HiveQlParser.LPAREN;

import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The words that the grammar knows: every token named KW_WORD. */
final class Keywords {
  private static final String PREFIX = "KW_";
  private static final Map<String, Integer> TYPES = new HashMap<>();

  static {
    for (Map.Entry<Integer, String> token : TokenNames.all().entrySet()) {
      if (token.getValue().startsWith(PREFIX)) {
        TYPES.put(token.getValue().substring(PREFIX.length()), token.getKey());
      }
    }
  }

  private Keywords() {}

  /** The token type of a word that stands before a token of the type {@code next}. */
  static int typeOf(String word, int next) {
    int type = TYPES.getOrDefault(word.toUpperCase(Locale.ROOT), Identifier);
    return switch (type) {
      case KW_CAST, KW_EXTRACT, KW_FLOOR, KW_SUBSTRING, KW_TRIM, KW_CHECK, KW_ANY, KW_SOME ->
          next == LPAREN ? type : Identifier;
      case KW_ANTI -> next == KW_JOIN ? type : Identifier;
      default -> type;
    };
  }

  static Map<String, Integer> all() {
    return Collections.unmodifiableMap(TYPES);
  }
}
