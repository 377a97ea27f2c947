package dev.skep.exec.scan;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.cast.Converter;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Boxing;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts the values of a column whose type was changed after they were written. */
interface TypeChange {
  @Nullable Object apply(@Nullable Object value);

  static TypeChange of(DataType stored, Field column, TaskContext context) {
    return between(stored, column.type(), column, context);
  }

  /** A struct's members match by position, and those that are new are NULL. */
  private static TypeChange between(DataType from, DataType to, Field column, TaskContext context) {
    if (from instanceof StructType old && to instanceof StructType struct) {
      List<TypeChange> members = new ArrayList<>();
      for (int i = 0; i < Math.min(old.fields().size(), struct.fields().size()); i++) {
        members.add(
            between(old.fields().get(i).type(), struct.fields().get(i).type(), column, context));
      }
      return unlessNull(
          value ->
              IntStream.range(0, struct.fields().size())
                  .mapToObj(
                      i ->
                          i < members.size()
                              ? members.get(i).apply(((List<?>) value).get(i))
                              : null)
                  .toList());
    } else if (from instanceof ArrayType old && to instanceof ArrayType array) {
      TypeChange element = between(old.element(), array.element(), column, context);
      return unlessNull(value -> ((List<?>) value).stream().map(element::apply).toList());
    } else if (from instanceof MapType old && to instanceof MapType map) {
      TypeChange keys = between(old.key(), map.key(), column, context);
      TypeChange values = between(old.value(), map.value(), column, context);
      return unlessNull(
          value -> {
            Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
            ((Map<?, ?>) value)
                .forEach((key, entry) -> converted.put(keys.apply(key), values.apply(entry)));
            return converted;
          });
    } else if (from == PrimitiveType.TIMESTAMP && to.isIntegral()) {
      // Hive wraps the seconds around here, where a cast would give NULL.
      TypeChange narrow = between(PrimitiveType.BIGINT, to, column, context);
      return unlessNull(value -> Objects.requireNonNull(narrow.apply(Boxing.high(value))));
    } else if (from.isNumeric() && to == PrimitiveType.TIMESTAMP) {
      Converter cast = new Converter(from, to, context.settings(), context.warnings());
      return unlessNull(value -> toTimestamp(value, cast, column, context));
    } else if (!Conversions.canCast(from, to)) {
      throw ErrorCode.TYPE_MISMATCH.raise(
          "a partition stores " + from + " where the column " + column.name() + " now has " + to);
    }
    return new Converter(from, to, context.settings(), context.warnings())::convert;
  }

  private static @Nullable Object toTimestamp(
      Object number, Converter cast, Field column, TaskContext context) {
    if (number instanceof Double seconds
        && Double.isFinite(seconds)
        && Math.abs(seconds) > Long.MAX_VALUE / 1000.0) {
      context
          .warnings()
          .add(
              "stored numbers too large for a timestamp wrapped around, as in Hive, or became NULL",
              () -> number + " in " + column);
      return wrappedAround(seconds);
    }
    Object time = cast.convert(number);
    if (time instanceof LocalDateTime local && local.getYear() > TimeRules.LAST_YEAR) {
      context
          .warnings()
          .add(
              "stored values that do not fit their column's type became NULL",
              () -> number + " in " + column);
      return null;
    }
    return time;
  }

  /** Hive counts the milliseconds in 64 bits and the rest in 32, and lets both overflow. */
  private static @Nullable Object wrappedAround(double seconds) {
    long whole = (long) seconds;
    int nanos =
        BigDecimal.valueOf(seconds)
            .subtract(BigDecimal.valueOf(whole))
            .movePointRight(9)
            .intValue();
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(Math.floorDiv(whole * 1000, 1000), 0, ZoneOffset.UTC)
            .plusNanos(nanos);
    return Math.abs((long) nanos) < 1_000_000_000 && time.getYear() <= TimeRules.LAST_YEAR
        ? time
        : null;
  }

  private static TypeChange unlessNull(Function<Object, @Nullable Object> change) {
    return value -> value == null ? null : change.apply(value);
  }
}
