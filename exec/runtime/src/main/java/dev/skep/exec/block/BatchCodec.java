package dev.skep.exec.block;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.List;

/**
 * A batch as a block of bytes: its row count, then each column's null bits and values. Integers are
 * packed into as few bytes as their range needs. Text and nested values go through LZ4 when that
 * saves an eighth. Blocks never outlive a statement, so the format has no version.
 */
public final class BatchCodec {
  private BatchCodec() {}

  public static byte[] encode(Batch batch) {
    return encode(batch, true);
  }

  /** Without {@code compress}, for blocks that are likely to stay in memory, LZ4 is not tried. */
  public static byte[] encode(Batch batch, boolean compress) {
    int rows = batch.size();
    BlockOutput output = new BlockOutput(Math.min(rows, Batch.ROWS) * batch.width() * 8 + 32);
    output.writeNumber(rows);
    for (int i = 0; rows > 0 && i < batch.width(); i++) {
      writeColumn(batch.column(i), rows, compress, output);
    }
    return output.toByteArray();
  }

  /** A new batch, which the caller may keep and which does not point into {@code bytes}. */
  public static Batch decode(byte[] bytes, List<DataType> types) {
    BlockInput input = new BlockInput(bytes, 0);
    int rows = input.readCount();
    Batch batch = Batch.allocate(types, rows);
    for (int i = 0; rows > 0 && i < batch.width(); i++) {
      readColumn(batch.column(i), rows, input);
    }
    batch.setSize(rows);
    return batch;
  }

  private static void writeColumn(Vector column, int rows, boolean compress, BlockOutput output) {
    boolean[] nulls = column.nulls;
    output.writeByte(nulls == null ? 0 : 1);
    if (nulls != null) {
      output.writeFlags(nulls, rows);
    }
    if (column instanceof LongVector longs) {
      output.writePacked(longs.values, nulls, rows);
    } else if (column instanceof DoubleVector doubles) {
      for (int row = 0; row < rows; row++) {
        output.writeWord(Double.doubleToRawLongBits(doubles.values[row]));
      }
    } else if (column instanceof WideVector wide) {
      output.writePacked(wide.high, nulls, rows);
      output.writePacked(wide.low, nulls, rows);
    } else if (column instanceof BytesVector text) {
      writeText(text, rows, compress, output);
    } else {
      int section = output.beginSection();
      for (int row = 0; row < rows; row++) {
        ValueCodec.write(column.get(row), column.type, false, output);
      }
      output.endSection(section, compress);
    }
  }

  private static void writeText(BytesVector text, int rows, boolean compress, BlockOutput output) {
    long[] lengths = new long[rows];
    long total = 0;
    for (int row = 0; row < rows; row++) {
      lengths[row] = text.isNull(row) ? 0 : text.length(row);
      total += lengths[row];
    }
    output.writePacked(lengths, null, rows);
    int section = output.beginSection();
    output.reserve(total);
    for (int row = 0; row < rows; row++) {
      if (lengths[row] > 0) {
        output.writeBytes(text.data, text.start(row), (int) lengths[row]);
      }
    }
    output.endSection(section, compress);
  }

  private static void readColumn(Vector column, int rows, BlockInput input) {
    if (input.readByte() != 0) {
      column.nulls = input.readFlags(rows);
    }
    if (column instanceof LongVector longs) {
      input.readPacked(longs.values, rows);
    } else if (column instanceof DoubleVector doubles) {
      for (int row = 0; row < rows; row++) {
        doubles.values[row] = Double.longBitsToDouble(input.readWord());
      }
    } else if (column instanceof WideVector wide) {
      input.readPacked(wide.high, rows);
      input.readPacked(wide.low, rows);
    } else if (column instanceof BytesVector text) {
      readText(text, rows, input);
    } else if (column instanceof ObjectVector objects) {
      Text section = input.readSection();
      BlockInput values = new BlockInput(section.bytes(), section.start());
      for (int row = 0; row < rows; row++) {
        Object value = ValueCodec.read(column.type, values);
        if (value != null) {
          objects.values[row] = value;
        }
      }
    }
  }

  /** Copies all the bytes in at once, as though they were one value, and then cuts them up. */
  private static void readText(BytesVector text, int rows, BlockInput input) {
    long[] lengths = new long[rows];
    input.readPacked(lengths, rows);
    Text section = input.readSection();
    text.set(0, section.bytes(), section.start(), section.length());
    for (int row = 0, start = 0; row < rows; start += text.lengths[row++]) {
      text.starts[row] = start;
      text.lengths[row] = (int) lengths[row];
    }
  }
}
