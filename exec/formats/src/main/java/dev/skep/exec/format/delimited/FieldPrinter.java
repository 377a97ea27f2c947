package dev.skep.exec.format.delimited;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints one column's values as fields. */
public final class FieldPrinter {
  private final Field field;
  private final Dialect dialect;
  private final Warnings warnings;
  private final Text nullText;

  /** The bytes that a string cannot hold as they are. */
  private final boolean[] special = new boolean[256];

  /**
   * @param delimited whether the row's separator and line ends would cut a field short
   */
  public FieldPrinter(Field field, Dialect dialect, boolean delimited, Warnings warnings) {
    this.field = field;
    this.dialect = dialect;
    this.warnings = warnings;
    this.nullText = Objects.requireNonNullElse(dialect.nullText(), Text.EMPTY);
    // Hive escapes the separators of eight levels, whether the column has them or not.
    int levels = Math.max(levels(field.type()), dialect.escapes() ? 7 : 0);
    for (int level = delimited || dialect.escapes() ? 0 : 1; level <= levels; level++) {
      special[dialect.separator(level) & 0xff] = true;
    }
    special['\n'] = special['\r'] = delimited || dialect.escapesLineEnds();
    if (dialect.escapes()) {
      special[dialect.escape() & 0xff] = true;
    }
  }

  public void print(Vector vector, int row, ByteBuilder out) {
    DataType type = field.type();
    if (vector.isNull(row)) {
      out.write(nullText);
    } else if (vector instanceof BytesVector strings
        && (type == PrimitiveType.STRING || type instanceof VarcharType)) {
      printString(strings.data, strings.start(row), strings.length(row), out);
    } else if (!(vector instanceof LongVector longs
        && PlainNumbers.print(longs.values[row], type, out))) {
      print(vector.get(row), type, 1, out);
    }
  }

  private void print(@Nullable Object value, DataType type, int level, ByteBuilder out) {
    if (value == null) {
      out.write(nullText);
    } else if (value instanceof List<?> list) {
      for (int i = 0; i < list.size(); i++) {
        if (i > 0) {
          out.write(dialect.separator(level));
        }
        DataType member =
            type instanceof StructType struct
                ? struct.fields().get(i).type()
                : ((ArrayType) type).element();
        print(list.get(i), member, level + 1, out);
      }
    } else if (value instanceof Map<?, ?> map) {
      printMap(map, (MapType) type, level, out);
    } else if (value instanceof UnionValue union) {
      out.write(Integer.toString(union.tag()));
      out.write(dialect.separator(level));
      print(union.value(), ((UnionType) type).alternatives().get(union.tag()), level + 1, out);
    } else {
      Text text = ScalarText.print(value, type, dialect);
      if (type.isCharacter()) {
        printString(text.bytes(), text.start(), text.length(), out);
      } else {
        out.write(text);
      }
    }
  }

  private void printMap(Map<?, ?> map, MapType type, int level, ByteBuilder out) {
    boolean first = true;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (!first) {
        out.write(dialect.separator(level));
      }
      first = false;
      print(entry.getKey(), type.key(), level + 2, out);
      out.write(dialect.separator(level + 1));
      print(entry.getValue(), type.value(), level + 2, out);
    }
  }

  void printString(byte[] data, int start, int length, ByteBuilder out) {
    boolean plain = true;
    for (int at = start; at < start + length; at++) {
      plain &= !special[data[at] & 0xff];
    }
    if (plain) {
      out.write(data, start, length);
    } else if (!printSpecial(data, start, length, out)) {
      warnings.add(
          "strings with a delimiter or a line end were written as text, and will not read back",
          () -> field.name() + ": " + BadData.quote(new Text(data, start, length)));
    }
  }

  /** False if a special byte could not be escaped. */
  private boolean printSpecial(byte[] data, int start, int length, ByteBuilder out) {
    boolean safe = true;
    for (int at = start; at < start + length; at++) {
      byte b = data[at];
      boolean lineEnd = b == '\n' || b == '\r';
      if (!special[b & 0xff]) {
        out.write(b);
      } else if (lineEnd ? dialect.escapesLineEnds() : dialect.escapes()) {
        out.write(dialect.escape());
        out.write(b == '\n' ? 'n' : b == '\r' ? 'r' : b);
      } else {
        out.write(b);
        safe = false;
      }
    }
    return safe;
  }

  /** How many separators a value of a type needs. */
  private static int levels(DataType type) {
    if (type instanceof ArrayType array) {
      return 1 + levels(array.element());
    } else if (type instanceof MapType map) {
      return 2 + levels(map.value());
    } else if (type instanceof StructType struct) {
      return 1 + struct.fields().stream().mapToInt(member -> levels(member.type())).max().orElse(0);
    } else if (type instanceof UnionType union) {
      return 1 + union.alternatives().stream().mapToInt(FieldPrinter::levels).max().orElse(0);
    }
    return 0;
  }
}
