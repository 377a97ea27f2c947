package dev.skep.exec.format.binary;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.TimestampBytes;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.value.ValueText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Encodes values as LazyBinarySerDe does. Integers are {@link VarInts}; NULLs are bits beside the
 * values; a string follows its length, and a nested value its size in four bytes.
 */
public final class BinaryWriter {
  private BinaryWriter() {}

  /** Each eight members follow a byte whose bits say which of them are there. */
  static void writeStruct(
      List<Field> fields, IntFunction<@Nullable Object> values, ByteBuilder out) {
    int flagsAt = 0;
    for (int i = 0; i < fields.size(); i++) {
      if (i % 8 == 0) {
        flagsAt = out.size();
        out.write(0);
      }
      writeFlagged(values.apply(i), fields.get(i).type(), flagsAt, i % 8, out);
    }
  }

  /** A value whose length is kept elsewhere. */
  public static void writeAlone(Object value, DataType type, ByteBuilder out) {
    if (value instanceof Text text) {
      out.write(padded(text, type));
    } else if (value instanceof BigDecimal decimal) {
      BigDecimal shortest = decimal.stripTrailingZeros();
      shortest = shortest.setScale(Math.max(shortest.scale(), 0));
      byte[] digits = shortest.unscaledValue().toByteArray();
      VarInts.write(shortest.scale(), out);
      VarInts.write(digits.length, out);
      out.write(digits);
    } else if (type instanceof PrimitiveType primitive) {
      writePrimitive(value, primitive, out);
    } else if (type instanceof StructType struct) {
      writeStruct(struct.fields(), ((List<?>) value)::get, out);
    } else if (value instanceof UnionValue union) {
      out.write(union.tag());
      if (union.value() != null) {
        write(union.value(), ((UnionType) type).alternatives().get(union.tag()), out);
      }
    } else if (type instanceof ArrayType array) {
      List<?> elements = (List<?>) value;
      int flagsAt = startCollection(elements.size(), 1, out);
      for (int i = 0; i < elements.size(); i++) {
        writeFlagged(elements.get(i), array.element(), flagsAt, i, out);
      }
    } else {
      Map<?, ?> entries = (Map<?, ?>) value;
      int flagsAt = startCollection(entries.size(), 2, out);
      int bit = 0;
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        writeFlagged(entry.getKey(), ((MapType) type).key(), flagsAt, bit++, out);
        writeFlagged(entry.getValue(), ((MapType) type).value(), flagsAt, bit++, out);
      }
    }
  }

  private static void write(Object value, DataType type, ByteBuilder out) {
    if (value instanceof Text text) {
      Text padded = padded(text, type);
      VarInts.write(padded.length(), out);
      out.write(padded);
    } else if (type.isNested()) {
      int sizeAt = out.extend(Integer.BYTES);
      writeAlone(value, type, out);
      ByteBuffer.wrap(out.array()).putInt(sizeAt, out.size() - sizeAt - Integer.BYTES);
    } else {
      writeAlone(value, type, out);
    }
  }

  private static Text padded(Text text, DataType type) {
    return type instanceof CharType ? Text.of(ValueText.print(text, type, ZoneOffset.UTC)) : text;
  }

  private static int startCollection(int size, int bitsEach, ByteBuilder out) {
    VarInts.write(size, out);
    int flagsAt = out.size();
    out.write(new byte[(size * bitsEach + 7) / 8]);
    return flagsAt;
  }

  private static void writeFlagged(
      @Nullable Object value, DataType type, int flagsAt, int bit, ByteBuilder out) {
    if (value != null) {
      out.array()[flagsAt + bit / 8] |= (byte) (1 << (bit % 8));
      write(value, type, out);
    }
  }

  private static void writePrimitive(Object value, PrimitiveType type, ByteBuilder out) {
    switch (type) {
      case BOOLEAN, TINYINT -> out.write((int) Boxing.low(value));
      case SMALLINT -> out.writeBigEndian(Boxing.low(value), Short.BYTES);
      case FLOAT -> out.writeBigEndian(Float.floatToIntBits((Float) value), Float.BYTES);
      case DOUBLE -> out.writeBigEndian(Double.doubleToLongBits((Double) value), Double.BYTES);
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE ->
          writeTimestamp(Boxing.high(value), Boxing.low(value), out);
      case INTERVAL_DAY_TIME -> {
        // Hive gives the seconds and the nanoseconds the same sign.
        boolean borrow = Boxing.high(value) < 0 && Boxing.low(value) > 0;
        VarInts.write(Boxing.high(value) + (borrow ? 1 : 0), out);
        VarInts.write(Boxing.low(value) - (borrow ? 1_000_000_000 : 0), out);
      }
      default -> VarInts.write(Boxing.low(value), out);
    }
  }

  /**
   * The low 31 bits of the seconds, under a bit that says whether the fraction follows. A negated
   * fraction says that the high bits of the seconds follow too.
   */
  private static void writeTimestamp(long seconds, long nanos, ByteBuilder out) {
    Text bytes = TimestampBytes.of(seconds, nanos);
    out.write(bytes.bytes(), 0, bytes.length());
  }
}
