package dev.skep.exec.function.registry;

import dev.skep.exec.function.cast.NestedTypes;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.TypeNames;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws types, and values from the edges of their ranges. */
final class ExtremeValues {
  /** The types that most functions take come more than once. */
  private static final List<DataType> TYPES =
      Stream.of(
              "string",
              "string",
              "string",
              "string",
              "string",
              "int",
              "int",
              "int",
              "bigint",
              "double",
              "boolean",
              "tinyint",
              "smallint",
              "float",
              "decimal(5,2)",
              "decimal(38,0)",
              "decimal(38,38)",
              "char(3)",
              "varchar(4)",
              "binary",
              "date",
              "timestamp",
              "timestamp with local time zone",
              "interval_year_month",
              "interval_day_time",
              "void",
              "array<int>",
              "array<string>",
              "array<double>",
              "array<array<string>>",
              "array<struct<a:int>>",
              "map<string,int>",
              "struct<a:int,b:string>",
              "uniontype<int,string>")
          .map(TypeNames::parse)
          .toList();

  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "a",
          "a",
          "A,b,,c",
          "é😀",
          "%_\\",
          "(",
          "[a",
          "(a)|b",
          "$9",
          "%d %s",
          "%9$s",
          "0",
          "1",
          "-1",
          "0.5",
          "1e999999999",
          "NaN",
          "2147483647",
          "2024-02-29",
          "0000-01-01 00:00:00",
          "+999999999-12-31",
          "13:14:15",
          "yyyy-MM-dd",
          "'",
          "MM",
          "YYYY-DDD",
          "ppH",
          "UTF-16",
          "ISO-2022-CN",
          "GMT+23:59",
          "QUERY",
          "http://h/?a=1",
          "{\"a\":[1,{}]}",
          "$.a[99999999999]",
          "$[",
          "<a>1</a>",
          "struct<a:int>",
          "1234567890123456",
          "length");

  private static final long[] WHOLE = {
    0,
    1,
    1,
    2,
    -1,
    7,
    39,
    -39,
    400,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    1L << 32,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };
  private static final double[] REAL = {
    0,
    -0.0,
    0.5,
    1,
    -2.5,
    1e18,
    Double.MAX_VALUE,
    Double.MIN_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };
  private static final List<LocalDateTime> TIMES =
      Stream.of(
              "2024-03-10T02:30:00.5",
              "1969-12-31T23:59:59.999999999",
              "0000-01-01T00:00",
              "9999-12-31T23:59:59",
              "+900000000-01-31T00:00",
              "-900000000-01-01T00:00")
          .map(LocalDateTime::parse)
          .toList();

  private final Random random;

  ExtremeValues(Random random) {
    this.random = random;
  }

  DataType type() {
    return any(TYPES);
  }

  @Nullable Object of(DataType type) {
    if (type == PrimitiveType.VOID || random.nextInt(12) == 0) {
      return null;
    } else if (type.isNested()) {
      return nested(type, NestedTypes.parts(type));
    } else if (type.layout() == Layout.BYTES) {
      return Characters.fit(
          random.nextInt(30) == 0 ? Text.of(new byte[] {-128, 97, -16}) : Text.of(any(TEXTS)),
          type);
    } else if (type.layout() == Layout.DOUBLE) {
      return Boxing.fromDouble(type, REAL[random.nextInt(REAL.length)]);
    }
    long whole = WHOLE[random.nextInt(WHOLE.length)];
    if (type instanceof DecimalType decimal) {
      BigInteger largest = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
      return new BigDecimal(
          any(List.of(largest, largest.negate(), BigInteger.valueOf(whole).remainder(largest))),
          decimal.scale());
    } else if (type == PrimitiveType.TIMESTAMP) {
      return any(TIMES);
    } else if (type == PrimitiveType.TIMESTAMP_LOCAL_ZONE) {
      return any(TIMES).toInstant(ZoneOffset.UTC);
    } else if (type == PrimitiveType.INTERVAL_DAY_TIME) {
      return Duration.ofSeconds(whole / 2, random.nextInt(2));
    }
    return Boxing.fromLong(type, type.isIntegral() ? whole : (int) whole);
  }

  private Object nested(DataType type, List<DataType> parts) {
    if (type instanceof UnionType) {
      int tag = random.nextInt(parts.size());
      return new UnionValue(tag, of(parts.get(tag)));
    } else if (type instanceof MapType) {
      return Collections.singletonMap(of(parts.get(0)), of(parts.get(1)));
    }
    List<DataType> elements =
        type instanceof ArrayType ? Collections.nCopies(random.nextInt(4), parts.get(0)) : parts;
    return elements.stream().map(this::of).toList();
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
