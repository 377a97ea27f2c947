package dev.skep.exec.value;

import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** Hive's two hashes of a boxed value, which decide buckets and so must match to the bit. */
public final class HiveHash {
  private static final int SEED = 104729;

  private HiveHash() {}

  /** The hash of bucketing version 1 and of {@code hash()}. */
  public static int legacy(@Nullable Object value, DataType type) {
    if (value == null) {
      return 0;
    } else if (type.isNested()) {
      return nested(value, type, HiveHash::legacy);
    } else if (value instanceof Text text) {
      int hash = type == PrimitiveType.STRING ? 0 : 1;
      for (int i = 0; i < text.length(); i++) {
        hash = hash * 31 + text.byteAt(i);
      }
      return hash;
    } else if (value instanceof BigDecimal decimal) {
      return trimmed(decimal).hashCode();
    } else if (value instanceof Number || value instanceof Instant) {
      return value.hashCode();
    } else if (value instanceof Duration interval) {
      // Hive gives the seconds and the nanoseconds one sign.
      int borrow = interval.isNegative() && interval.getNano() > 0 ? 1 : 0;
      return (17 * 37 + Long.hashCode(interval.getSeconds() + borrow)) * 37
          + interval.getNano()
          - borrow * 1_000_000_000;
    } else if (value instanceof LocalDateTime timestamp) {
      // As Hive 2 did, in the JVM's zone and whatever the session's is.
      long seconds = Math.floorDiv(java.sql.Timestamp.valueOf(timestamp).getTime(), 1000);
      return Long.hashCode(seconds << 30 | Boxing.low(timestamp));
    }
    return (int) Boxing.low(value);
  }

  /** The hash of bucketing version 2 and of {@code murmur_hash()}. */
  public static int murmur(@Nullable Object value, DataType type) {
    if (value == null || value instanceof Boolean || value instanceof Byte) {
      return legacy(value, type);
    } else if (type.isNested()) {
      return nested(value, type, HiveHash::murmur);
    } else if (value instanceof Text text) {
      return murmur(text);
    } else if (value instanceof LocalDateTime) {
      return murmur(TimestampBytes.of(Boxing.high(value), Boxing.low(value)));
    } else if (value instanceof BigDecimal decimal) {
      byte[] digits = trimmed(decimal).unscaledValue().toByteArray();
      return murmur(new Text(digits, 0, digits.length));
    }
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES);
    if (value instanceof Short number) {
      bytes.putShort(number);
    } else if (value instanceof Long number) {
      bytes.putLong(number);
    } else if (value instanceof Double number) {
      // Hive takes the bits for a number, and hashes that number's bits.
      bytes.putDouble((double) Double.doubleToLongBits(number));
    } else if (value instanceof Float number) {
      bytes.putFloat((float) Float.floatToIntBits(number));
    } else {
      bytes.putInt(legacy(value, type));
    }
    return murmur(new Text(bytes.array(), 0, bytes.position()));
  }

  /** MurmurHash3 of 32 bits, except that Hive lets the last bytes keep their signs. */
  private static int murmur(Text text) {
    int hash = SEED;
    int at = 0;
    for (; at + Integer.BYTES <= text.length(); at += Integer.BYTES) {
      hash ^= scramble((int) Bytes.partialWord(text.bytes(), text.start() + at, Integer.BYTES));
      hash = Integer.rotateLeft(hash, 13) * 5 + 0xe6546b64;
    }
    int tail = 0;
    for (int shift = 0; at < text.length(); shift += Byte.SIZE) {
      tail ^= text.byteAt(at++) << shift;
    }
    hash ^= scramble(tail) ^ text.length();
    hash = (hash ^ hash >>> 16) * 0x85ebca6b;
    hash = (hash ^ hash >>> 13) * 0xc2b2ae35;
    return hash ^ hash >>> 16;
  }

  private static BigDecimal trimmed(BigDecimal decimal) {
    BigDecimal trimmed = decimal.stripTrailingZeros();
    return trimmed.setScale(Math.max(0, trimmed.scale()));
  }

  private static int scramble(int block) {
    return Integer.rotateLeft(block * 0xcc9e2d51, 15) * 0x1b873593;
  }

  private static int nested(
      Object value, DataType type, ToIntBiFunction<@Nullable Object, DataType> part) {
    int hash = 0;
    if (type instanceof UnionType union) {
      UnionValue chosen = (UnionValue) value;
      hash = part.applyAsInt(chosen.value(), union.alternatives().get(chosen.tag()));
    } else if (type instanceof MapType map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        // Both versions hash a map's values as the first does.
        hash += part.applyAsInt(entry.getKey(), map.key()) ^ legacy(entry.getValue(), map.value());
      }
    } else {
      List<?> parts = (List<?>) value;
      for (int i = 0; i < parts.size(); i++) {
        DataType partType =
            type instanceof StructType struct
                ? struct.fields().get(i).type()
                : ((ArrayType) type).element();
        hash = hash * 31 + part.applyAsInt(parts.get(i), partType);
      }
    }
    return hash;
  }
}
