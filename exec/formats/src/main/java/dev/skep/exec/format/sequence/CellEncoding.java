package dev.skep.exec.format.sequence;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.binary.BinaryReader;
import dev.skep.exec.format.binary.BinaryWriter;
import dev.skep.exec.format.delimited.Cells;
import dev.skep.exec.format.delimited.ColumnParser;
import dev.skep.exec.format.delimited.Dialect;
import dev.skep.exec.format.delimited.FieldPrinter;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Vector;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** How an RCFile spells a column's values: Hive's two columnar SerDes. */
public enum CellEncoding {
  /** ColumnarSerDe: as in delimited text. */
  TEXT {
    @Override
    Reader reader(Field field, Dialect dialect, BadData badData) {
      return ColumnParser.of(field, dialect, badData)::parse;
    }

    @Override
    Writer writer(Field field, Dialect dialect, Warnings warnings) {
      return new FieldPrinter(field, dialect, false, warnings)::print;
    }
  },

  /**
   * LazyBinaryColumnarSerDe: NULL is an empty cell, so the empty string needs a byte of its own.
   */
  BINARY {
    @Override
    Reader reader(Field field, Dialect dialect, BadData badData) {
      Vector vector = Vector.of(field.type(), 0);
      return (cells, size, rows, count) -> {
        vector.reset();
        vector.ensureCapacity(size);
        for (int i = 0; i < count; i++) {
          int row = rows == null ? i : rows[i];
          try {
            vector.set(
                row, decode(cells.data(), cells.start(row), cells.length(row), field.type()));
          } catch (RuntimeException e) {
            throw badData
                .failure(row, "the bytes of " + field.name() + " are no " + field.type())
                .causedBy(e);
          }
        }
        return vector;
      };
    }

    @Override
    Writer writer(Field field, Dialect dialect, Warnings warnings) {
      return (vector, row, out) -> {
        Object value = vector.get(row);
        int start = out.size();
        if (value != null) {
          BinaryWriter.writeAlone(value, field.type(), out);
          if (out.size() == start && field.type() == PrimitiveType.STRING) {
            out.write(EMPTY_STRING);
          } else if (out.size() == start) {
            warnings.add("empty varchar and binary values became NULL in an RCFile", field::name);
          }
        }
      };
    }
  };

  /** No UTF-8 text starts with this byte. */
  private static final byte EMPTY_STRING = (byte) 0xbf;

  /** Decodes some rows of a column, as {@link ColumnParser#parse} does. */
  interface Reader {
    Vector read(Cells cells, int size, int @Nullable [] rows, int count);
  }

  interface Writer {
    void write(Vector vector, int row, ByteBuilder out);
  }

  abstract Reader reader(Field field, Dialect dialect, BadData badData);

  abstract Writer writer(Field field, Dialect dialect, Warnings warnings);

  private static @Nullable Object decode(byte[] data, int start, int length, DataType type) {
    if (length == 1 && data[start] == EMPTY_STRING && type == PrimitiveType.STRING) {
      return Text.EMPTY;
    }
    return length == 0 ? null : BinaryReader.readAlone(ByteBuffer.wrap(data, start, length), type);
  }
}
