package dev.skep.semantic.parser;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The name of each token type. They are read from the parser's constants, since the {@code
 * tokenNames} of a composite grammar skips unused numbers and cannot be indexed by type.
 */
final class TokenNames {
  private static final Map<Integer, String> NAMES = new HashMap<>();

  static {
    try {
      for (Field field : HiveQlParser.class.getDeclaredFields()) {
        if (field.getType() == int.class) {
          NAMES.put(field.getInt(null), field.getName());
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private TokenNames() {}

  static String of(int type) {
    return Objects.requireNonNull(NAMES.get(type));
  }

  static Map<Integer, String> all() {
    return Collections.unmodifiableMap(NAMES);
  }
}
