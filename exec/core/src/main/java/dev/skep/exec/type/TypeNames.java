package dev.skep.exec.type;

import dev.skep.exec.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a type as {@code toString} prints it, where a struct's fields are never quoted. */
public final class TypeNames {
  private static final Pattern NAME =
      Pattern.compile(
          "\\s*([a-z_ ]*[a-z])\\s*(?:\\(\\s*(?:(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?|'[^']*')\\))?\\s*");
  private static final int DEFAULT_PRECISION = 10;

  private final String text;
  private int at;

  private TypeNames(String text) {
    this.text = text.toLowerCase(Locale.ROOT).strip();
  }

  public static DataType parse(String text) {
    TypeNames reader = new TypeNames(text);
    DataType type = reader.type();
    reader.require(reader.at == reader.text.length());
    return type;
  }

  private DataType type() {
    Matcher name = NAME.matcher(text).region(at, text.length());
    require(name.lookingAt());
    at = name.end();
    return switch (name.group(1)) {
      case "array" -> new ArrayType(parts(this::type, 1).get(0));
      case "map" -> {
        List<DataType> parts = parts(this::type, 2);
        yield new MapType(parts.get(0), parts.get(1));
      }
      case "struct" -> new StructType(parts(this::field));
      case "uniontype" -> new UnionType(parts(this::type));
      case "decimal" ->
          new DecimalType(number(name.group(2), DEFAULT_PRECISION), number(name.group(3), 0));
      case "char" -> new CharType(number(name.group(2), 0));
      case "varchar" -> new VarcharType(number(name.group(2), 0));
      default ->
          Arrays.stream(PrimitiveType.values())
              .filter(type -> type.toString().equals(name.group(1)))
              .findFirst()
              .orElseThrow(() -> ErrorCode.INVALID_TYPE.raise(text));
    };
  }

  private Field field() {
    int colon = text.indexOf(':', at);
    require(colon > at);
    String name = text.substring(at, colon).strip();
    at = colon + 1;
    return new Field(name, type());
  }

  private <T> List<T> parts(Supplier<T> part, int count) {
    List<T> parts = parts(part);
    require(parts.size() == count);
    return parts;
  }

  private <T> List<T> parts(Supplier<T> part) {
    require(skip("<"));
    List<T> parts = new ArrayList<>();
    while (!skip(">")) {
      require(parts.isEmpty() || skip(","));
      parts.add(part.get());
    }
    return parts;
  }

  private boolean skip(String symbol) {
    while (text.startsWith(" ", at)) {
      at++;
    }
    boolean found = text.startsWith(symbol, at);
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw ErrorCode.INVALID_TYPE.raise(text);
    }
  }

  private static int number(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
