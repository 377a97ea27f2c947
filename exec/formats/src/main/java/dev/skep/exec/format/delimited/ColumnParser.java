package dev.skep.exec.format.delimited;

import dev.skep.exec.format.record.BadData;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Parses one column's fields into a vector. Each subclass has a tight loop for the plain spelling
 * of its type, and leaves all other fields to {@link #parseAnyhow}.
 */
public abstract class ColumnParser {
  private static final int[] ALL_ROWS = new int[Batch.ROWS];

  static {
    for (int row = 0; row < ALL_ROWS.length; row++) {
      ALL_ROWS[row] = row;
    }
  }

  final Vector vector;
  final FieldParser general;

  ColumnParser(FieldParser general) {
    this.general = general;
    this.vector = Vector.of(general.field().type(), 0);
  }

  public static ColumnParser of(Field field, Dialect dialect, BadData badData) {
    FieldParser general = new FieldParser(field, dialect, badData);
    DataType type = field.type();
    if (type.isCharacter()) {
      return new TextColumnParser(general);
    } else if (hasDigit(dialect.nullText())) {
      // The plain spelling of a value might stand for NULL.
      return new AnyColumnParser(general);
    } else if (type.isIntegral()) {
      return new NumberParsers.Integers(general);
    } else if (type instanceof DecimalType) {
      return type.layout() == Layout.LONG
          ? new NumberParsers.Decimals(general)
          : new NumberParsers.WideDecimals(general);
    } else if (type.layout() == Layout.DOUBLE) {
      return new NumberParsers.Doubles(general);
    } else if (type == PrimitiveType.DATE) {
      return new TimeParsers.Dates(general);
    } else if (type == PrimitiveType.TIMESTAMP && dialect.timestamps().parsers().isEmpty()) {
      return new TimeParsers.Timestamps(general);
    }
    return new AnyColumnParser(general);
  }

  /**
   * @param size at most {@link Batch#ROWS}
   * @param rows as in {@link Batch.Loader#load}
   */
  public final Vector parse(Cells cells, int size, int @Nullable [] rows, int count) {
    vector.reset();
    vector.ensureCapacity(size);
    parse(cells, rows == null ? ALL_ROWS : rows, count);
    return vector;
  }

  abstract void parse(Cells cells, int[] rows, int count);

  final void parseAnyhow(Cells cells, int row) {
    vector.set(row, general.parse(row, cells.data(), cells.start(row), cells.length(row)));
  }

  private static boolean hasDigit(@Nullable Text text) {
    for (int i = 0; text != null && i < text.length(); i++) {
      if (Character.isDigit(text.byteAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static final class AnyColumnParser extends ColumnParser {
    AnyColumnParser(FieldParser general) {
      super(general);
    }

    @Override
    void parse(Cells cells, int[] rows, int count) {
      for (int i = 0; i < count; i++) {
        parseAnyhow(cells, rows[i]);
      }
    }
  }
}
