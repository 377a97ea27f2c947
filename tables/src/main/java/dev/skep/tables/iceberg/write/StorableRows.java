package dev.skep.tables.iceberg.write;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.NumberedField.Annotation;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table's rows into exactly the values that its files will hold, and refuses those that
 * they cannot. Partitions and metrics are taken from the result, so they agree with the files.
 *
 * @param orc whether the files are ORC, which lacks most of the last second of 1969
 */
record StorableRows(String table, List<NumberedField> columns, boolean orc, Warnings warnings) {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long NANOS_PER_MILLI = 1_000_000;

  static StorableRows of(
      String table, NumberedSchema schema, FileOptions options, Warnings warnings) {
    return new StorableRows(table, schema.columns(), options.format() == FileFormat.ORC, warnings);
  }

  /** Columns that need no change are not copied. */
  Batch convert(Batch rows) {
    Vector[] stored = new Vector[columns.size()];
    Arrays.setAll(stored, i -> convert(rows.column(i), rows.size(), columns.get(i)));
    return new Batch(stored, rows.size());
  }

  private Vector convert(Vector vector, int size, NumberedField column) {
    for (int row = 0; column.required() && vector.nulls != null && row < size; row++) {
      if (vector.isNull(row)) {
        throw missing(column);
      }
    }
    if (isTimestamp(column) ? allFit((WideVector) vector, size, column) : isPlain(column)) {
      return vector;
    }
    Vector stored = Vector.of(column.type(), size);
    for (int row = 0; row < size; row++) {
      stored.set(row, convert(vector.get(row), column));
    }
    return stored;
  }

  private static boolean isTimestamp(NumberedField field) {
    return field.type() == PrimitiveType.TIMESTAMP
        || field.type() == PrimitiveType.TIMESTAMP_LOCAL_ZONE;
  }

  /** Whether all values but NULL are stored as they are. */
  private static boolean isPlain(NumberedField field) {
    return field.annotation() == Annotation.NONE
        && !isTimestamp(field)
        && field.children().stream().allMatch(child -> !child.required() && isPlain(child));
  }

  private boolean allFit(WideVector times, int size, NumberedField field) {
    long tick = NANOS_PER_SECOND / field.ticksPerSecond();
    long limit = lastSecond(field);
    for (int row = 0; row < size; row++) {
      long seconds = times.high[row];
      boolean fits = times.low[row] % tick == 0 && seconds != -1 && Math.abs(seconds) <= limit;
      if (!fits && !times.isNull(row)) {
        return false;
      }
    }
    return true;
  }

  private static long lastSecond(NumberedField field) {
    return Long.MAX_VALUE / field.ticksPerSecond() - 1;
  }

  private @Nullable Object convert(@Nullable Object value, NumberedField field) {
    if (value == null) {
      if (field.required()) {
        throw missing(field);
      }
      return null;
    } else if (field.type().isNested()) {
      return nested(value, field);
    } else if (isTimestamp(field)) {
      return timestamp(value, field);
    }
    return switch (field.annotation()) {
      case NONE, NANOS -> value;
      case TIME -> time(value, field);
      case UUID -> {
        if (!UUID_TEXT.matcher(value.toString()).matches()) {
          throw invalid(value, field, "a UUID");
        }
        yield Text.of(UUIDUtil.convert(UUID.fromString(value.toString())));
      }
      case FIXED -> {
        if (((Text) value).length() != field.length()) {
          throw invalid(value, field, field.length() + " bytes");
        }
        yield value;
      }
    };
  }

  private Object nested(Object value, NumberedField field) {
    List<NumberedField> children = field.children();
    if (field.type() instanceof MapType) {
      Map<@Nullable Object, @Nullable Object> stored = new LinkedHashMap<>();
      ((Map<?, ?>) value)
          .forEach(
              (key, item) ->
                  stored.put(convert(key, children.get(0)), convert(item, children.get(1))));
      return stored;
    }
    List<@Nullable Object> stored = new ArrayList<>();
    for (Object item : (List<?>) value) {
      int child = field.type() instanceof ArrayType ? 0 : stored.size();
      stored.add(convert(item, children.get(child)));
    }
    return stored;
  }

  private Object timestamp(Object value, NumberedField field) {
    long seconds = Boxing.high(value);
    long nanos = Boxing.low(value);
    if (Math.abs(seconds) > lastSecond(field)) {
      throw invalid(value, field, "a timestamp whose count of ticks fits 64 bits");
    }
    long excess = nanos % (NANOS_PER_SECOND / field.ticksPerSecond());
    if (excess != 0) {
      warnings.add("timestamps were cut to Iceberg's microseconds", value::toString);
    }
    if (orc && seconds == -1 && nanos >= NANOS_PER_MILLI) {
      warnings.add(
          "timestamps in the last second of 1969, which ORC cannot hold, became a second later",
          value::toString);
      seconds = 0;
    }
    return Boxing.fromWide(field.type(), seconds, nanos - excess);
  }

  private long time(Object text, NumberedField field) {
    try {
      return DateTimeUtil.microsFromTime(LocalTime.parse(text.toString()));
    } catch (DateTimeParseException e) {
      throw invalid(text, field, "a time of day, such as 13:45:00.25").causedBy(e);
    }
  }

  private SkepException invalid(Object value, NumberedField field, String expected) {
    return ErrorCode.INVALID_VALUE.raise(
        "%s in %s takes %s, but a row has '%s'".formatted(field.name(), table, expected, value));
  }

  private SkepException missing(NumberedField field) {
    return ErrorCode.CONSTRAINT_VIOLATED.raise(
        "the field %s of %s is required, but a row has NULL in it".formatted(field.name(), table));
  }
}
