package dev.skep.qtests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Seeded rows for Iceberg's library, with the values that writers get wrong. */
final class RandomRecords {
  /** Each type of version 2. */
  static final Schema ALL_TYPES =
      new Schema(
          required(1, "id", Types.LongType.get()),
          optional(2, "flag", Types.BooleanType.get()),
          optional(3, "i", Types.IntegerType.get()),
          optional(4, "f", Types.FloatType.get()),
          optional(5, "d", Types.DoubleType.get()),
          optional(6, "d9", Types.DecimalType.of(9, 2)),
          optional(7, "d18", Types.DecimalType.of(18, 4)),
          optional(8, "d38", Types.DecimalType.of(38, 10)),
          optional(9, "dt", Types.DateType.get()),
          optional(10, "tm", Types.TimeType.get()),
          optional(11, "ts", Types.TimestampType.withoutZone()),
          optional(12, "tz", Types.TimestampType.withZone()),
          optional(13, "s", Types.StringType.get()),
          optional(14, "u", Types.UUIDType.get()),
          optional(15, "fx", Types.FixedType.ofLength(5)),
          optional(16, "b", Types.BinaryType.get()),
          optional(17, "odd name", Types.ListType.ofRequired(30, Types.TimestampType.withZone())),
          optional(
              18,
              "m",
              Types.MapType.ofOptional(31, 32, Types.IntegerType.get(), Types.UUIDType.get())),
          optional(
              19,
              "ms",
              Types.MapType.ofRequired(
                  33,
                  34,
                  Types.StringType.get(),
                  Types.ListType.ofOptional(35, Types.DecimalType.of(20, 1)))),
          optional(
              20,
              "st",
              Types.StructType.of(
                  required(36, "x", Types.IntegerType.get()),
                  optional(37, "y", Types.StringType.get()))));

  private static final List<Double> DOUBLES =
      List.of(0.0, -0.0, 1.5, -2.25, Double.NaN, Double.POSITIVE_INFINITY);
  private static final List<String> PIECES = List.of("a", "zz", " ", "é", "日本", "😀", "/%=");

  private final Random random;

  RandomRecords(long seed) {
    this.random = new Random(seed);
  }

  List<Record> rows(Schema schema, int count) {
    return IntStream.range(0, count).mapToObj(i -> struct(schema.asStruct())).toList();
  }

  private Record struct(Types.StructType type) {
    Record record = GenericRecord.create(type);
    type.fields().forEach(field -> record.setField(field.name(), valueOrNull(field)));
    return record;
  }

  private @Nullable Object valueOrNull(Types.NestedField field) {
    return field.isOptional() && random.nextInt(6) == 0 ? null : value(field.type());
  }

  private Object value(Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> random.nextBoolean();
      case INTEGER -> random.nextInt();
      case LONG -> random.nextLong();
      case FLOAT -> DOUBLES.get(random.nextInt(DOUBLES.size())).floatValue();
      case DOUBLE -> DOUBLES.get(random.nextInt(DOUBLES.size()));
      case DECIMAL -> decimal((Types.DecimalType) type);
      case DATE -> time(1000).toLocalDate();
      case TIME -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000);
      case TIMESTAMP -> zoned(time(1000), ((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO ->
          zoned(
              time(1700).plusNanos(random.nextInt(1000)),
              ((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case STRING ->
          random
              .ints(random.nextInt(24), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      case UUID -> new UUID(random.nextLong(), random.nextLong());
      case FIXED -> bytes(((Types.FixedType) type).length());
      case BINARY -> ByteBuffer.wrap(bytes(random.nextInt(24)));
      case STRUCT -> struct(type.asStructType());
      case LIST -> list(type.asListType());
      case MAP -> map(type.asMapType());
      default -> throw new IllegalArgumentException(type.toString());
    };
  }

  private BigDecimal decimal(Types.DecimalType type) {
    BigInteger digits = new BigInteger(1 + random.nextInt(3 * type.precision()), random);
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
  }

  private LocalDateTime time(int firstYear) {
    return LocalDate.of(random.nextInt(firstYear, 2100), 1, 1)
        .atStartOfDay()
        .plusNanos(random.nextLong(31_000_000_000_000L) * 1000);
  }

  private static Object zoned(LocalDateTime time, boolean instant) {
    return instant ? time.atOffset(ZoneOffset.UTC) : time;
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private List<@Nullable Object> list(Types.ListType type) {
    List<@Nullable Object> list = new ArrayList<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      list.add(valueOrNull(type.fields().get(0)));
    }
    return list;
  }

  private Map<Object, @Nullable Object> map(Types.MapType type) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      map.put(value(type.keyType()), valueOrNull(type.fields().get(1)));
    }
    return map;
  }
}
