package dev.skep.exec.format.parquet;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.columnar.DenseValues;
import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** Turns one leaf's values into the numbers that the file stores, and writes those as PLAIN. */
final class PlainEncoder {
  private final SchemaElement leaf;
  private final ParquetWriteOptions options;
  private final long ticksPerSecond;

  PlainEncoder(SchemaElement leaf, ParquetWriteOptions options) {
    this.leaf = leaf;
    this.options = options;
    boolean timestamp = leaf.isSetLogicalType() && leaf.logicalType.isSetTIMESTAMP();
    this.ticksPerSecond = timestamp ? ticksPerSecond(leaf.logicalType.getTIMESTAMP().unit) : 0;
  }

  private static long ticksPerSecond(TimeUnit unit) {
    return unit.isSetMILLIS() ? 1_000 : unit.isSetMICROS() ? 1_000_000 : 1_000_000_000;
  }

  /** Makes NULL, as Hive does, of timestamps that 64 bits of nanoseconds do not reach. */
  void dropUnrepresentable(Vector vector, int size) {
    if (leaf.type == Type.INT64 && vector instanceof WideVector times) {
      for (int row = 0; row < size; row++) {
        if (!times.isNull(row)
            && Math.floorDiv(ticks(times, row), ticksPerSecond) != times.high[row]) {
          Object time = times.get(row);
          if (leaf.repetition_type == FieldRepetitionType.REQUIRED) {
            throw ErrorCode.INVALID_VALUE.raise("the map key " + time + " does not fit INT64");
          }
          options
              .warnings()
              .add("timestamps beyond the range of INT64 became NULL", () -> String.valueOf(time));
          times.setNull(row);
        }
      }
    }
  }

  /** The stored form: longs, two longs or bytes. It may take the place of the values. */
  DenseValues toStored(DenseValues values) {
    Vector vector = values.vector();
    int count = values.count();
    if (vector.type == PrimitiveType.DATE && !options.timeRules().prolepticDates()) {
      long[] days = ((LongVector) vector).values;
      for (int row = 0; row < count; row++) {
        days[row] = HybridCalendar.toHybrid(days[row]);
      }
    } else if (vector instanceof DoubleVector doubles) {
      LongVector bits = new LongVector(PrimitiveType.BIGINT, count);
      for (int row = 0; row < count; row++) {
        double value = doubles.values[row];
        bits.values[row] =
            leaf.type == Type.FLOAT
                ? Float.floatToRawIntBits((float) value)
                : Double.doubleToRawLongBits(value);
      }
      vector = bits;
    } else if (leaf.type == Type.INT64 && vector instanceof WideVector times) {
      LongVector ticks = new LongVector(PrimitiveType.BIGINT, count);
      Arrays.setAll(ticks.values, row -> ticks(times, row));
      vector = ticks;
    }
    return new DenseValues(vector, count, values.nulls());
  }

  void write(DenseValues stored, ByteBuilder out) {
    int count = stored.count();
    if (stored.vector() instanceof BytesVector strings) {
      writeStrings(strings, count, out);
    } else if (stored.vector() instanceof WideVector wide) {
      for (int row = 0; row < count; row++) {
        writeWide(wide, row, out);
      }
    } else {
      long[] values = ((LongVector) stored.vector()).values;
      switch (leaf.type) {
        case BOOLEAN -> writeBooleans(values, count, out);
        case FIXED_LEN_BYTE_ARRAY -> writeBigEndian(values, count, leaf.type_length, out);
        case INT32, FLOAT -> writeLittleEndian(values, count, Integer.BYTES, out);
        default -> writeLittleEndian(values, count, Long.BYTES, out);
      }
    }
  }

  /** A minimum or a maximum as the statistics hold it, where a zero stands for both zeros. */
  ByteBuffer bound(DataType type, Object value, boolean isMinimum) {
    if (value instanceof Text text) {
      return ByteBuffer.wrap(text.toByteArray());
    }
    Vector vector = Vector.of(type, 1);
    vector.set(0, value);
    if (vector instanceof DoubleVector doubles && doubles.values[0] == 0) {
      doubles.values[0] = isMinimum ? -0.0 : 0.0;
    }
    ByteBuilder out = new ByteBuilder();
    write(toStored(new DenseValues(vector, 1, 0)), out);
    return ByteBuffer.wrap(out.toByteArray());
  }

  private long ticks(WideVector times, int row) {
    return times.high[row] * ticksPerSecond
        + times.low[row] / (TimeDecoders.NANOS_PER_SECOND / ticksPerSecond);
  }

  private void writeWide(WideVector wide, int row, ByteBuilder out) {
    if (leaf.type == Type.INT96) {
      long seconds =
          wide.type == PrimitiveType.TIMESTAMP
              ? options.timeRules().fromLocal(wide.high[row])
              : HybridCalendar.secondsToHybrid(wide.high[row]);
      long day = Math.floorDiv(seconds, HybridCalendar.SECONDS_PER_DAY);
      long secondOfDay = seconds - day * HybridCalendar.SECONDS_PER_DAY;
      out.writeLittleEndian(
          secondOfDay * TimeDecoders.NANOS_PER_SECOND + wide.low[row], Long.BYTES);
      out.writeLittleEndian(day + TimeDecoders.JULIAN_DAY_OF_EPOCH, Integer.BYTES);
    } else {
      out.writeBigEndian(wide.high[row], leaf.type_length - Long.BYTES);
      out.writeBigEndian(wide.low[row], Long.BYTES);
    }
  }

  private void writeStrings(BytesVector strings, int count, ByteBuilder out) {
    for (int row = 0; row < count; row++) {
      if (leaf.type == Type.BYTE_ARRAY) {
        out.writeLittleEndian(strings.lengths[row], Integer.BYTES);
      }
      out.write(strings.data, strings.starts[row], strings.lengths[row]);
    }
  }

  private static void writeBooleans(long[] values, int count, ByteBuilder out) {
    for (int row = 0; row < count; row += Byte.SIZE) {
      int bits = 0;
      for (int bit = 0; bit < Math.min(Byte.SIZE, count - row); bit++) {
        bits |= (int) values[row + bit] << bit;
      }
      out.write(bits);
    }
  }

  private static void writeLittleEndian(long[] values, int count, int width, ByteBuilder out) {
    byte[] bytes = out.reserve((long) count * width);
    for (int row = 0, at = out.size(); row < count; row++, at += width) {
      Bytes.putWord(bytes, at, values[row]);
    }
    out.advance(count * width);
  }

  private static void writeBigEndian(long[] values, int count, int width, ByteBuilder out) {
    byte[] bytes = out.reserve((long) count * width);
    for (int row = 0, at = out.size(); row < count; row++, at += width) {
      Bytes.putWord(bytes, at, Long.reverseBytes(values[row] << (Long.SIZE - Byte.SIZE * width)));
    }
    out.advance(count * width);
  }
}
