package dev.skep.exec.format.delimited;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.format.text.TextSettings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Text;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a table spells its values.
 *
 * @param separators one for each level of nesting; the first is between a row's fields
 * @param escape a byte, or {@link #NO_ESCAPE}
 * @param nullText null if no text stands for NULL
 */
public record Dialect(
    byte[] separators,
    int escape,
    boolean escapesLineEnds,
    @Nullable Text nullText,
    boolean lastColumnTakesRest,
    boolean extendedBooleans,
    boolean base64,
    TimestampFormats timestamps,
    ZoneId zone) {

  static final int NO_ESCAPE = Integer.MIN_VALUE;

  /** The levels after the first three: control characters that text seldom has, then high bytes. */
  private static final int[][] DEEP_SEPARATORS = {{4, 8}, {11, 11}, {14, 26}, {28, 31}, {128, 255}};

  public static Dialect of(StorageFormat storage, Settings settings) {
    TableProperties properties = new TableProperties(storage);
    String escape = properties.text("escape.delim");
    boolean escapesLineEnds = properties.flag("serialization.escape.crlf", false);
    if (escapesLineEnds && escape == null) {
      throw properties.invalid("serialization.escape.crlf", "it needs an escape character");
    }
    return new Dialect(
        separators(properties),
        escape == null ? NO_ESCAPE : toByte(escape, '\\'),
        escapesLineEnds,
        Text.of(properties.text("serialization.null.format", "\\N")),
        properties.flag("serialization.last.column.takes.rest", false),
        properties.flag(
            TextSettings.EXTENDED_BOOLEANS.key(), settings.get(TextSettings.EXTENDED_BOOLEANS)),
        properties.flag("hive.serialization.decode.binary.as.base64", true),
        TimestampFormats.of(properties),
        settings.get(CoreSettings.TIME_ZONE));
  }

  /** For fields that another SerDe has found and unquoted. */
  public Dialect literal() {
    return new Dialect(
        separators, NO_ESCAPE, false, null, false, extendedBooleans, base64, timestamps, zone);
  }

  Dialect withSeparator(byte separator) {
    byte[] changed = separators.clone();
    changed[0] = separator;
    return new Dialect(
        changed,
        escape,
        escapesLineEnds,
        nullText,
        lastColumnTakesRest,
        extendedBooleans,
        base64,
        timestamps,
        zone);
  }

  boolean escapes() {
    return escape != NO_ESCAPE;
  }

  byte separator(int level) {
    if (level >= separators.length) {
      throw ErrorCode.LIMIT_EXCEEDED.raise(
          "the nesting of a text column", separators.length + " levels");
    }
    return separators[level];
  }

  private static byte[] separators(TableProperties properties) {
    ByteBuilder separators = new ByteBuilder();
    separators.write(
        toByte(properties.text("field.delim", properties.text("serialization.format", "")), 1));
    // Hive misspelt this key before version 3.
    separators.write(
        toByte(properties.text("collection.delim", properties.text("colelction.delim", "")), 2));
    separators.write(toByte(properties.text("mapkey.delim", ""), 3));
    for (int[] range : DEEP_SEPARATORS) {
      for (int separator = range[0]; separator <= range[1]; separator++) {
        separators.write(separator);
      }
    }
    return Arrays.copyOf(separators.array(), separators.size());
  }

  /** As in Hive, a number is a byte's code, and other text stands for its first character. */
  private static byte toByte(String text, int defaultValue) {
    if (text.isEmpty()) {
      return (byte) defaultValue;
    }
    if (Character.isDigit(text.charAt(text.length() - 1))) {
      try {
        return Byte.parseByte(text);
      } catch (NumberFormatException e) {
        return (byte) text.charAt(0);
      }
    }
    return (byte) text.charAt(0);
  }
}
