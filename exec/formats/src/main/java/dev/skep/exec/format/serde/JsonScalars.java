package dev.skep.exec.format.serde;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.delimited.Dialect;
import dev.skep.exec.format.delimited.ScalarText;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * JSON's numbers, strings and booleans as values of a column. Hive coerces them as Jackson does, so
 * that text which is no number is 0 and a large number wraps; each such surprise is a warning.
 */
final class JsonScalars {
  private final Dialect dialect;
  private final boolean base64;
  private final BadData badData;

  JsonScalars(StorageFormat storage, Settings settings, BadData badData) {
    this.dialect = Dialect.of(storage, settings).literal();
    this.base64 = JsonSerDe.usesBase64(storage);
    this.badData = badData;
  }

  @Nullable Object read(JsonParser parser, int row, String name, DataType type) throws IOException {
    JsonToken token = parser.currentToken();
    boolean whole = token == JsonToken.VALUE_NUMBER_INT;
    if (token.isBoolean() && type.isNumeric()) {
      return parse(parser.getBooleanValue() ? "1" : "0", row, name, type);
    } else if (whole && type == PrimitiveType.BOOLEAN) {
      return parser.getDoubleValue() != 0;
    } else if (token.isNumeric() && type.isIntegral()) {
      Object value = integer(parser.getNumberValue(), row, name, type);
      if (!whole) {
        badData.checkWhole(row, type, Text.of(parser.getText()), value);
      }
      return value;
    } else if (token.isNumeric() && type == PrimitiveType.DOUBLE) {
      return parser.getDoubleValue();
    } else if (token.isNumeric() && !whole && type.isCharacter()) {
      return parse(Double.toString(parser.getDoubleValue()), row, name, type);
    }
    return parse(parser.getText(), row, name, type);
  }

  @Nullable Object parse(String string, int row, String name, DataType type) {
    return parse(Text.of(string), row, name, type);
  }

  @Nullable Object parse(Text text, int row, String name, DataType type) {
    if (type == PrimitiveType.BOOLEAN) {
      String word = text.toString().strip();
      boolean value = word.equals("true");
      return value || word.equals("false") ? value : coerced(false, text, row, name);
    } else if (type.isIntegral()) {
      BigDecimal number = NumberText.parseDecimal(text);
      Object value =
          number == null
              ? coerced(Boxing.fromLong(type, 0), text, row, name)
              : integer(number, row, name, type);
      badData.checkWhole(row, type, text, value);
      return value;
    } else if (type == PrimitiveType.BINARY && !base64) {
      return text;
    } else if (type == PrimitiveType.TIMESTAMP_LOCAL_ZONE) {
      // Hive reads a timestamp here, and takes it for UTC. What names a zone is read all the same.
      Object utc = ScalarText.parse(text, PrimitiveType.TIMESTAMP, dialect);
      if (utc != null) {
        return Boxing.fromWide(type, Boxing.high(utc), Boxing.low(utc));
      }
    }
    Object value = ScalarText.parse(text, type, dialect);
    if (value == null && type.layout() == Layout.DOUBLE) {
      return coerced(Boxing.fromDouble(type, 0), text, row, name);
    } else if (value == null && text.length() > 0) {
      badData.unparsed(row, name, type, text);
    }
    badData.checkWhole(row, type, text, value);
    return value;
  }

  Object integer(Number number, int row, String name, DataType type) {
    Number value = (Number) Boxing.fromLong(type, number.longValue());
    boolean wrapped =
        value.longValue() != number.longValue() || Math.abs(number.doubleValue()) > 0x1p63;
    return wrapped ? coerced(value, Text.of(number.toString()), row, name) : value;
  }

  private Object coerced(Object value, Text text, int row, String name) {
    badData.report(
        "JSON values that do not fit their column became 0, false or another number",
        row,
        Text.of(name + " = " + text));
    return value;
  }
}
