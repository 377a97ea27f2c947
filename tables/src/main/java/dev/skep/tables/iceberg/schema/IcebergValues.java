package dev.skep.tables.iceberg.schema;

import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Converts between boxed values and those of Iceberg's metadata, in which times are numbers. */
public final class IcebergValues {
  private static final long MICROS = 1_000_000;
  private static final long NANOS = 1_000_000_000;

  private IcebergValues() {}

  /** The value may have been written before its type was widened. */
  public static @Nullable Object toSkep(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.typeId()) {
      case BOOLEAN, INTEGER, FLOAT -> value;
      case LONG -> ((Number) value).longValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case DECIMAL -> ((BigDecimal) value).setScale(((Types.DecimalType) type).scale());
      case DATE -> LocalDate.ofEpochDay((Integer) value);
      case TIME -> Text.of(LocalTime.ofNanoOfDay((Long) value * 1000).toString());
      case TIMESTAMP -> timestamp(type, value, MICROS);
      case TIMESTAMP_NANO -> timestamp(type, value, NANOS);
      case STRING -> Text.of(value.toString());
      case UUID ->
          Text.of((value instanceof UUID uuid ? uuid : UUIDUtil.convert(bytes(value))).toString());
      case FIXED, BINARY -> Text.of(bytes(value));
      case STRUCT -> struct(type.asStructType(), (StructLike) value);
      case LIST ->
          ((Collection<?>) value)
              .stream().map(each -> toSkep(type.asListType().elementType(), each)).toList();
      case MAP -> map(type.asMapType(), (Map<?, ?>) value);
      case UNKNOWN, GEOMETRY, GEOGRAPHY, VARIANT -> null;
    };
  }

  /**
   * For a type that is not nested. A timestamp loses the digits that its type lacks.
   *
   * @throws RuntimeException if the type has no such value
   */
  public static @Nullable Object toIceberg(Type type, @Nullable Object boxed) {
    if (boxed == null) {
      return null;
    }
    return switch (type.typeId()) {
      case BOOLEAN, LONG, FLOAT, DOUBLE, DECIMAL -> boxed;
      case INTEGER, DATE -> Math.toIntExact(Boxing.low(boxed));
      case TIME -> LocalTime.parse(boxed.toString()).toNanoOfDay() / 1000;
      case TIMESTAMP -> count(boxed, MICROS);
      case TIMESTAMP_NANO -> count(boxed, NANOS);
      case STRING -> boxed.toString();
      case UUID -> UUID.fromString(boxed.toString());
      case FIXED, BINARY -> ByteBuffer.wrap(((Text) boxed).toByteArray());
      case STRUCT, LIST, MAP, UNKNOWN, GEOMETRY, GEOGRAPHY, VARIANT ->
          throw new IllegalArgumentException("no single value has the type " + type);
    };
  }

  /** An Integer is the day of a column that was a date. */
  private static Object timestamp(Type type, Object value, long perSecond) {
    long count = value instanceof Integer day ? day * 86_400L * perSecond : (Long) value;
    return Boxing.fromWide(
        IcebergTypes.toSkep(type),
        Math.floorDiv(count, perSecond),
        Math.floorMod(count, perSecond) * (NANOS / perSecond));
  }

  private static long count(Object timestamp, long perSecond) {
    return Math.addExact(
        Math.multiplyExact(Boxing.high(timestamp), perSecond),
        Boxing.low(timestamp) / (NANOS / perSecond));
  }

  private static byte[] bytes(Object value) {
    return value instanceof byte[] array ? array : ByteBuffers.toByteArray((ByteBuffer) value);
  }

  private static List<@Nullable Object> struct(Types.StructType type, StructLike value) {
    List<@Nullable Object> members = new ArrayList<>();
    for (Types.NestedField field : type.fields()) {
      members.add(toSkep(field.type(), value.get(members.size(), Object.class)));
    }
    return members;
  }

  private static Map<@Nullable Object, @Nullable Object> map(Types.MapType type, Map<?, ?> value) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    value.forEach(
        (key, entry) -> map.put(toSkep(type.keyType(), key), toSkep(type.valueType(), entry)));
    return map;
  }
}
