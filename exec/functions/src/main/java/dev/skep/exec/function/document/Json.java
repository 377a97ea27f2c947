package dev.skep.exec.function.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** JSON as maps, lists, strings, numbers and booleans. */
final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .build();

  private Json() {}

  /**
   * Null if the text is not JSON.
   *
   * @param wanted the keys of the outermost object that are read; the others are skipped
   * @param exact whether fractions are decimals instead of doubles
   */
  static @Nullable Object parse(Text text, Predicate<String> wanted, boolean exact) {
    try (JsonParser parser = FACTORY.createParser(text.bytes(), text.start(), text.length())) {
      return parser.nextToken() == null ? null : read(parser, wanted, exact);
    } catch (IOException e) {
      return null;
    }
  }

  /** A string without its quotes, and anything else as JSON. */
  static @Nullable Text print(@Nullable Object value) {
    return value == null
        ? null
        : Text.of(
            value instanceof String string
                ? string
                : append(new StringBuilder(), value).toString());
  }

  private static @Nullable Object read(JsonParser parser, Predicate<String> wanted, boolean exact)
      throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (String key; (key = parser.nextFieldName()) != null; ) {
          parser.nextToken();
          if (wanted.test(key)) {
            object.put(key, read(parser, any -> true, exact));
          } else {
            parser.skipChildren();
          }
        }
        yield object;
      }
      case START_ARRAY -> {
        List<@Nullable Object> array = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(parser, any -> true, exact));
        }
        yield array;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT -> parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> exact ? parser.getDecimalValue() : parser.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  private static StringBuilder append(StringBuilder out, @Nullable Object value) {
    String separator = "";
    if (value instanceof Map<?, ?> object) {
      out.append('{');
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        append(append(out.append(separator), entry.getKey()).append(':'), entry.getValue());
        separator = ",";
      }
      return out.append('}');
    } else if (value instanceof List<?> array) {
      out.append('[');
      for (Object element : array) {
        append(out.append(separator), element);
        separator = ",";
      }
      return out.append(']');
    }
    return value instanceof String string ? ValueText.appendQuoted(out, string) : out.append(value);
  }
}
