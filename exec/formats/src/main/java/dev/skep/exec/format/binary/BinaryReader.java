package dev.skep.exec.format.binary;

import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Decimals;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.TimestampBytes;
import dev.skep.exec.value.UnionValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes values in the layout that {@link BinaryWriter} describes. Bytes that are no value of the
 * type raise an unchecked exception of the JDK.
 */
public final class BinaryReader {
  private BinaryReader() {}

  /** Whether value {@code index} of a struct is there; reads the byte of flags when one is due. */
  static int flags(ByteBuffer in, int index, int previous) {
    return index % 8 == 0 ? in.get() : previous >> 1;
  }

  /** A value among others, which says itself where it ends. */
  static @Nullable Object read(ByteBuffer in, DataType type) {
    if (type.isNested()) {
      return readAlone(take(in, in.getInt()), type);
    }
    return readAlone(type.layout() == Layout.BYTES ? take(in, VarInts.read(in)) : in, type);
  }

  /** A value whose length is known: a string or a nested value takes all that remains. */
  public static @Nullable Object readAlone(ByteBuffer in, DataType type) {
    if (type.layout() == Layout.BYTES) {
      return Characters.fit(
          new Text(in.array(), in.arrayOffset() + in.position(), in.remaining()), type);
    } else if (type instanceof DecimalType decimal) {
      int scale = (byte) VarInts.read(in);
      ByteBuffer digits = take(in, VarInts.read(in));
      BigInteger unscaled =
          new BigInteger(digits.array(), digits.arrayOffset(), digits.remaining());
      return Decimals.fit(new BigDecimal(unscaled, scale), decimal);
    } else if (type instanceof PrimitiveType primitive) {
      return primitive(in, primitive);
    } else if (type instanceof StructType struct) {
      return struct(in, struct);
    } else if (type instanceof UnionType union) {
      int tag = in.get();
      return new UnionValue(
          tag, in.hasRemaining() ? read(in, union.alternatives().get(tag)) : null);
    } else if (type instanceof ArrayType array) {
      return flagged(in, VarInts.read(in), array.element(), array.element());
    }
    MapType map = (MapType) type;
    List<@Nullable Object> parts = flagged(in, 2 * VarInts.read(in), map.key(), map.value());
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i += 2) {
      Object key = parts.get(i);
      if (key != null && !entries.containsKey(key)) {
        entries.put(key, parts.get(i + 1));
      }
    }
    return entries;
  }

  private static @Nullable Object primitive(ByteBuffer in, PrimitiveType type) {
    return switch (type) {
      case BOOLEAN, TINYINT -> Boxing.fromLong(type, in.get());
      case SMALLINT -> Boxing.fromLong(type, in.getShort());
      case INT, BIGINT, DATE, INTERVAL_YEAR_MONTH -> Boxing.fromLong(type, VarInts.read(in));
      case FLOAT -> Float.valueOf(in.getFloat());
      case DOUBLE -> Double.valueOf(in.getDouble());
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> timestamp(in, type);
      case INTERVAL_DAY_TIME -> Duration.ofSeconds(VarInts.read(in), VarInts.read(in));
      case VOID, STRING, BINARY -> null;
    };
  }

  private static Object timestamp(ByteBuffer in, DataType type) {
    int first = in.getInt();
    long seconds = first & Integer.MAX_VALUE;
    long nanos = first < 0 ? VarInts.read(in) : 0;
    if (nanos < 0) {
      seconds |= VarInts.read(in) << 31;
      nanos = ~nanos;
    }
    return Boxing.fromWide(type, seconds, TimestampBytes.reversedDigits(nanos));
  }

  /** Members that were added after the value was written are NULL. */
  private static List<@Nullable Object> struct(ByteBuffer in, StructType type) {
    List<@Nullable Object> values = new ArrayList<>();
    int flags = 0;
    for (Field field : type.fields()) {
      flags = in.hasRemaining() ? flags(in, values.size(), flags) : 0;
      values.add((flags & 1) == 0 ? null : read(in, field.type()));
    }
    return values;
  }

  /** Values of two types in turn, after a bit for each that says whether it is there. */
  private static List<@Nullable Object> flagged(
      ByteBuffer in, long count, DataType even, DataType odd) {
    ByteBuffer flags = take(in, (count + 7) / 8);
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      boolean present = (flags.get(i / 8) >> (i % 8) & 1) != 0;
      values.add(present ? read(in, i % 2 == 0 ? even : odd) : null);
    }
    return values;
  }

  private static ByteBuffer take(ByteBuffer in, long length) {
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    ByteBuffer taken = in.slice(in.position(), (int) length);
    in.position(in.position() + (int) length);
    return taken;
  }
}
