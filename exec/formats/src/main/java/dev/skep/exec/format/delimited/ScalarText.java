package dev.skep.exec.format.delimited;

import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Values that are not nested, as text files spell them. This is the spelling of CAST, except that
 * Hive's SerDes are stricter with integers, booleans and timestamps, and put binary in Base64.
 */
public final class ScalarText {
  private ScalarText() {}

  /** Null if the text is no value of the type. A string comes back as the start of the text. */
  public static @Nullable Object parse(Text text, DataType type, Dialect dialect) {
    if (type.isCharacter()) {
      return Characters.fit(text, type);
    } else if (type == PrimitiveType.BINARY) {
      return dialect.base64() ? decodeBase64(text) : text;
    } else if (text.length() == 0 || type == PrimitiveType.VOID) {
      return null;
    } else if (type == PrimitiveType.BOOLEAN) {
      return parseBoolean(text, dialect.extendedBooleans());
    } else if (type == PrimitiveType.TIMESTAMP) {
      return parseTimestamp(text, dialect);
    } else if (type == PrimitiveType.TIMESTAMP_LOCAL_ZONE) {
      Instant formatted = dialect.timestamps().parse(text.toString(), dialect.zone());
      return formatted != null
          ? Boxing.fromWide(type, formatted.getEpochSecond(), formatted.getNano())
          : ValueText.parse(text, type, dialect.zone());
    } else if (type.isIntegral()
        && (text.byteAt(0) <= ' ' || text.byteAt(text.length() - 1) <= ' ')) {
      return null;
    }
    return ValueText.parse(text, type, dialect.zone());
  }

  static Text print(Object value, DataType type, Dialect dialect) {
    if (type == PrimitiveType.BINARY && dialect.base64()) {
      return Text.of(Base64.getEncoder().encode(((Text) value).toByteArray()));
    } else if (value instanceof Text text && !(type instanceof CharType)) {
      return text;
    }
    return Text.of(ValueText.print(value, type, dialect.zone()));
  }

  /** As in Hive, what is not Base64 stands for itself. */
  private static Text decodeBase64(Text text) {
    try {
      return Text.of(Base64.getDecoder().decode(text.toByteArray()));
    } catch (IllegalArgumentException e) {
      return text;
    }
  }

  private static @Nullable Boolean parseBoolean(Text text, boolean extended) {
    return switch (text.toString().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      case "t", "1" -> extended ? Boolean.TRUE : null;
      case "f", "0" -> extended ? Boolean.FALSE : null;
      default -> null;
    };
  }

  private static @Nullable Object parseTimestamp(Text text, Dialect dialect) {
    String string = text.toString();
    LocalDateTime formatted = dialect.timestamps().parse(string);
    if (formatted != null) {
      return formatted;
    }
    return Shapes.TIMESTAMP.matcher(string).matches()
        ? ValueText.parse(text, PrimitiveType.TIMESTAMP, dialect.zone())
        : null;
  }

  /** Apart, so that it is compiled only if a table needs it. */
  private static final class Shapes {
    static final Pattern TIMESTAMP =
        Pattern.compile(
            "\\s*[-+]?\\d+-\\d+-\\d+( \\d+:\\d+:\\d+|T\\d+:\\d+(:\\d+)?)(\\.\\d{1,9})?\\s*");

    private Shapes() {}
  }
}
