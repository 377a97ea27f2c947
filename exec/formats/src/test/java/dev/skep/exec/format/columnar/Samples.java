package dev.skep.exec.format.columnar;

import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Int128;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Seeded columns whose stretches repeat, climb, scatter or have outliers, to reach every encoding.
 */
public final class Samples {
  private final Random random;
  private int stretch;
  private int pattern;
  private int bits;
  private int nullPercent;
  private long last;

  public Samples(long seed) {
    random = new Random(seed);
  }

  /** Columns named c0, c1 and so on. */
  public static List<Field> schema(List<? extends DataType> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Field("c" + i, types.get(i)))
        .toList();
  }

  public List<List<Object>> rows(List<Field> schema, int count) {
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      rows.add(new ArrayList<>());
    }
    for (Field field : schema) {
      stretch = 0;
      rows.forEach(row -> row.add(nullable(field.type())));
    }
    return rows;
  }

  private Object nullable(DataType type) {
    long number = number();
    return random.nextInt(100) < nullPercent ? null : value(type, number);
  }

  private long number() {
    if (stretch-- == 0) {
      stretch = 1 << random.nextInt(14);
      pattern = random.nextInt(6);
      bits = 1 + random.nextInt(random.nextBoolean() ? 8 : 64);
      nullPercent = List.of(0, 0, 0, 3, 50, 100).get(random.nextInt(6));
    }
    long noise = random.nextLong() >> (Long.SIZE - bits);
    last =
        switch (pattern) {
          case 0 -> last;
          case 1 -> last + bits;
          case 2 -> last - Math.abs(noise >> 9);
          case 3 -> random.nextInt(4) == 0 ? noise : last;
          case 4 -> random.nextInt(50) == 0 ? Math.abs(noise >> 9) : random.nextInt(9) - 4;
          default -> noise;
        };
    return last;
  }

  private Object value(DataType type, long number) {
    if (type instanceof DecimalType decimal) {
      BigInteger digits = BigInteger.valueOf(number).pow(decimal.precision() > 30 ? 3 : 1);
      return new BigDecimal(
          digits.remainder(BigInteger.TEN.pow(decimal.precision())), decimal.scale());
    } else if (type.isNested()) {
      return nested(type, Math.floorMod(number, 4));
    } else if (type.isCharacter()) {
      return Text.of(number == 0 ? "" : "é" + Long.toString(number, 36));
    }
    // From the year 1600 on, where the calendars agree; ORC cannot hold the last second of 1969.
    long seconds = number % 11_000_000_000L == -1 ? 0 : number % 11_000_000_000L;
    long nanos = Math.floorMod(number * 7919, 1000) * Int128.powerOfTen(Math.floorMod(number, 7));
    return switch ((PrimitiveType) type) {
      case BOOLEAN -> number % 2 == 0;
      case FLOAT, DOUBLE -> Boxing.fromDouble(type, number % 97 == 50 ? Double.NaN : number / 4.0);
      case DATE -> LocalDate.ofEpochDay(number % 130_000);
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> Boxing.fromWide(type, seconds, nanos);
      case BINARY -> Text.of(BigInteger.valueOf(number).toByteArray());
      default -> Boxing.fromLong(type, number);
    };
  }

  private Object nested(DataType type, int size) {
    if (type instanceof MapType map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int i = 0; i < size; i++) {
        entries.put(value(map.key(), number()), nullable(map.value()));
      }
      return entries;
    } else if (type instanceof UnionType union) {
      return new UnionValue(size % 2, nullable(union.alternatives().get(size % 2)));
    }
    List<DataType> types =
        type instanceof StructType struct
            ? struct.fields().stream().map(Field::type).toList()
            : Collections.nCopies(size, ((ArrayType) type).element());
    return types.stream().map(this::nullable).collect(Collectors.toList());
  }
}
