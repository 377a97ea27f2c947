package dev.skep.exec.format.serde;

import static dev.skep.exec.function.document.JsonIndex.NONE;

import dev.skep.exec.function.document.JsonIndex;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the wanted values from the bytes of a line that is plainly one JSON object. Strings point
 * into the line. A value that has escapes, or is not of its column's kind, goes to a parser.
 */
final class JsonScanner {
  /** Reads the text of one value. */
  interface ValueParser {
    @Nullable Object parse(Text json, String name, DataType type);
  }

  /** To Jackson this is a whole number, which has no sign when it is zero. */
  private static final Text MINUS_ZERO = Text.of("-0");

  private final JsonIndex index = new JsonIndex();
  private final IdentityHashMap<List<Field>, JsonKeys> keys = new IdentityHashMap<>();
  private final JsonScalars scalars;
  private final ValueParser parser;
  private Text line = Text.EMPTY;
  private int row;

  JsonScanner(JsonScalars scalars, ValueParser parser) {
    this.scalars = scalars;
    this.parser = parser;
  }

  /** False, with nothing set or reported, if the line is broken or unusual. */
  boolean read(Text record, int recordRow, List<Field> columns, @Nullable Object[] values) {
    index.load(record);
    if (!index.isStandard() || !index.isObject(0)) {
      return false;
    }
    line = record;
    row = recordRow;
    members(0, columns, values);
    return true;
  }

  private void members(int object, List<Field> fields, @Nullable Object[] values) {
    JsonKeys known = keys.computeIfAbsent(fields, JsonKeys::new);
    for (int at = index.first(object); at != NONE; at = index.next(object, at)) {
      int position = known.position(index.key(at, line));
      if (position >= 0) {
        Field field = fields.get(position);
        values[position] = value(at, field.name(), field.type());
      }
    }
  }

  private @Nullable Object value(int value, String name, DataType type) {
    Text json = index.source(value, line);
    byte first = json.byteAt(0);
    if (first == 'n') {
      return null;
    } else if (type.isNested()) {
      return nested(value, name, type);
    } else if (first == '"' && index.isVerbatim(value)) {
      return scalars.parse(json.slice(1, json.length() - 1), row, name, type);
    } else if ((first == 't' || first == 'f') && type == PrimitiveType.BOOLEAN) {
      return first == 't';
    } else if (first == '-' || NumberText.isDigit(first)) {
      return number(json, index.isVerbatim(value), name, type);
    }
    return parser.parse(json, name, type);
  }

  private @Nullable Object number(Text json, boolean whole, String name, DataType type) {
    if (type.isIntegral()) {
      Long number = whole ? NumberText.parseLong(json, Long.MIN_VALUE, Long.MAX_VALUE) : null;
      if (number != null) {
        return scalars.integer(number, row, name, type);
      }
    } else if ((type.isNumeric() || (whole && type.isCharacter())) && !json.equals(MINUS_ZERO)) {
      return scalars.parse(json, row, name, type);
    }
    return parser.parse(json, name, type);
  }

  private @Nullable Object nested(int value, String name, DataType type) {
    if (type instanceof ArrayType array && index.isArray(value)) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int at = index.first(value); at != NONE; at = index.next(value, at)) {
        elements.add(value(at, name, array.element()));
      }
      return elements;
    } else if (type instanceof MapType map && index.isObject(value)) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (int at = index.first(value); at != NONE; at = index.next(value, at)) {
        entries.put(
            scalars.parse(index.key(at, line), row, name, map.key()), value(at, name, map.value()));
      }
      return entries;
    } else if (type instanceof StructType struct && index.isObject(value)) {
      @Nullable Object[] values = new Object[struct.fields().size()];
      members(value, struct.fields(), values);
      return Arrays.asList(values);
    }
    return parser.parse(index.source(value, line), name, type);
  }
}
