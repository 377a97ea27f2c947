package dev.skep.exec.format.delimited;

import dev.skep.exec.format.record.BadData;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses a field of any type and spelling into a boxed value. Escapes are removed in place. */
final class FieldParser {
  private final Field field;
  private final Dialect dialect;
  private final BadData badData;
  private int row;

  FieldParser(Field field, Dialect dialect, BadData badData) {
    this.field = field;
    this.dialect = dialect;
    this.badData = badData;
  }

  Field field() {
    return field;
  }

  Dialect dialect() {
    return dialect;
  }

  /** A negative length says that the row lacks the field. */
  @Nullable Object parse(int fieldRow, byte[] data, int start, int length) {
    if (length < 0) {
      badData.missing(fieldRow, field.name(), dialect.nullText() != null);
      return null;
    }
    row = fieldRow;
    return value(field.type(), new Text(data, start, length), 1);
  }

  private @Nullable Object value(DataType type, Text text, int level) {
    if (text.equals(dialect.nullText())) {
      return null;
    } else if (type.isNested()) {
      return nested(type, text, level);
    }
    Text plain = dialect.escapes() && type.isCharacter() ? unescape(text) : text;
    Object value = ScalarText.parse(plain, type, dialect);
    if (value == null && text.length() > 0 && type != PrimitiveType.VOID) {
      badData.unparsed(row, field.name(), type, text);
    }
    badData.checkWhole(row, type, plain, value);
    return value;
  }

  private @Nullable Object nested(DataType type, Text text, int level) {
    if (type instanceof ArrayType array) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (Text element : elements(text, level)) {
        elements.add(value(array.element(), element, level + 1));
      }
      return elements;
    } else if (type instanceof MapType map) {
      return map(map, text, level);
    } else if (type instanceof StructType struct) {
      List<Text> parts = split(text, level, Integer.MAX_VALUE);
      if (parts.size() > struct.fields().size()) {
        badData.dropped("fields after a struct's last were ignored", row, text);
      }
      List<@Nullable Object> values = new ArrayList<>();
      for (Field member : struct.fields()) {
        int index = values.size();
        values.add(index < parts.size() ? value(member.type(), parts.get(index), level + 1) : null);
      }
      return values;
    }
    return union((UnionType) type, text, level);
  }

  /** As in Hive, an entry with a NULL key is dropped, and the first of equal keys wins. */
  private Map<Object, @Nullable Object> map(MapType type, Text text, int level) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Text entry : elements(text, level)) {
      List<Text> parts = split(entry, level + 1, 2);
      Object key = value(type.key(), parts.get(0), level + 2);
      if (key != null && !map.containsKey(key)) {
        map.put(key, parts.size() < 2 ? null : value(type.value(), parts.get(1), level + 2));
      } else {
        badData.dropped("map entries with a NULL or repeated key were ignored", row, entry);
      }
    }
    return map;
  }

  private @Nullable UnionValue union(UnionType type, Text text, int level) {
    List<Text> parts = split(text, level, 2);
    if (ScalarText.parse(parts.get(0), PrimitiveType.INT, dialect) instanceof Integer tag
        && tag >= 0
        && tag < type.alternatives().size()) {
      return new UnionValue(
          tag,
          parts.size() < 2 ? null : value(type.alternatives().get(tag), parts.get(1), level + 1));
    }
    if (text.length() > 0) {
      badData.unparsed(row, field.name(), type, text);
    }
    return null;
  }

  private List<Text> elements(Text text, int level) {
    return text.length() == 0 ? List.of() : split(text, level, Integer.MAX_VALUE);
  }

  private List<Text> split(Text text, int level, int maxParts) {
    byte separator = dialect.separator(level);
    List<Text> parts = new ArrayList<>();
    int from = 0;
    for (int at = 0; at < text.length() && parts.size() < maxParts - 1; at++) {
      if (text.byteAt(at) == separator) {
        parts.add(text.slice(from, at));
        from = at + 1;
      } else if (text.byteAt(at) == dialect.escape()) {
        at++;
      }
    }
    parts.add(text.slice(from, text.length()));
    return parts;
  }

  private Text unescape(Text text) {
    byte[] data = text.bytes();
    int to = text.start();
    for (int at = text.start(); at < text.end(); at++) {
      byte b = data[at];
      if (b == dialect.escape() && at + 1 < text.end()) {
        b = data[++at];
        b = b == 'n' ? (byte) '\n' : b == 'r' ? (byte) '\r' : b;
      }
      data[to++] = b;
    }
    return text.slice(0, to - text.start());
  }
}
