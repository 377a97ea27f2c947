package dev.skep.exec.format.serde;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.format.text.Continuation;
import dev.skep.exec.value.Bytes;
import java.nio.charset.StandardCharsets;

/**
 * The characters of a CSV table, and where its records end. A record goes on after a line end only
 * inside a field that is quoted from its first character to its last, so that a stray quote cannot
 * swallow the rows after it.
 */
final class CsvSyntax implements Continuation {
  /** A quote that stays open for longer is taken to be a stray one. */
  private static final int LONGEST_RECORD = 1 << 20;

  private static final byte DEFAULT_QUOTE = '"';

  final byte[] separator;
  final byte quote;
  final byte writtenEscape;
  final byte escape;

  CsvSyntax(StorageFormat storage) {
    TableProperties properties = new TableProperties(storage);
    separator = separator(properties);
    quote = ascii(properties, "quoteChar");
    writtenEscape = ascii(properties, "escapeChar");
    // With the default escape, Hive writes doubled quotes but reads backslashes as escapes too.
    escape = writtenEscape == DEFAULT_QUOTE ? (byte) '\\' : writtenEscape;
    if (quote == escape || separator[0] == quote || separator[0] == escape) {
      throw properties.invalid("separatorChar", "the separator, quote and escape must differ");
    }
  }

  @Override
  public int recordEnd(byte[] data, int start, int lineEnd, int limit, boolean complete) {
    int stop = (int) Math.min(limit, (long) lineEnd + LONGEST_RECORD);
    int at = start;
    while (true) {
      if (data[at] == quote) {
        at = closingQuote(data, at + 1, stop) + 1;
        if (at > stop || (at < limit && !endsField(data, at))) {
          return at >= limit - separator.length && stop == limit && !complete ? limit : lineEnd;
        }
      }
      while (!endsField(data, at)) {
        at++;
      }
      if (isLineEnd(data[at])) {
        return at;
      }
      at = Math.min(at + separator.length, limit);
    }
  }

  boolean isSeparator(byte[] data, int at) {
    return data[at] == separator[0]
        && (separator.length == 1
            || Bytes.equal(data, at, separator.length, separator, 0, separator.length));
  }

  /** At least {@code stop} if there is none. */
  private int closingQuote(byte[] data, int from, int stop) {
    int at = from;
    while (at < stop && (data[at] != quote || data[at + 1] == quote)) {
      boolean pair =
          data[at] == quote
              || (data[at] == escape && (data[at + 1] == quote || data[at + 1] == escape));
      at += pair ? 2 : 1;
    }
    return at;
  }

  private boolean endsField(byte[] data, int at) {
    return isLineEnd(data[at]) || isSeparator(data, at);
  }

  static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  private static byte[] separator(TableProperties properties) {
    String text = properties.text("separatorChar", ",");
    if (text.isEmpty()) {
      throw properties.invalid("separatorChar", "expected a character");
    }
    return Character.toString(text.codePointAt(0)).getBytes(StandardCharsets.UTF_8);
  }

  private static byte ascii(TableProperties properties, String key) {
    String text = properties.text(key, "\"");
    if (text.isEmpty() || text.charAt(0) > Byte.MAX_VALUE) {
      throw properties.invalid(key, "expected an ASCII character");
    }
    return (byte) text.charAt(0);
  }
}
