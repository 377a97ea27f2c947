package dev.skep.exec.format.columnar;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Reads a column that a file stores in one primitive type as the type that its table declares. */
public final class Evolution {
  private final DataType stored;
  private final DataType declared;
  private final @Nullable ValueConversion conversion;
  private final Warnings warnings;
  private final Vector converted;
  private int @Nullable [] fittedDictionary;

  public Evolution(
      DataType stored, @Nullable IntermediateCast intermediate, Field column, TaskContext context) {
    this.stored = stored;
    this.declared = column.type();
    this.warnings = context.warnings();
    if (intermediate == null && widens(stored, declared)) {
      this.conversion = null;
    } else {
      IntermediateCast way =
          intermediate != null ? intermediate : new IntermediateCast(stored, value -> value);
      this.conversion = new ValueConversion(stored, way, column, context);
    }
    this.converted = Vector.of(declared, 0);
  }

  /** The type of the vectors to decode into. */
  public DataType decodedType() {
    return conversion == null ? declared : stored;
  }

  /** Whether values are read as they are stored, so that the file's statistics hold for them. */
  public boolean keepsValues() {
    return conversion == null
        && !(stored instanceof CharType || declared instanceof CharType)
        && (!(declared instanceof VarcharType) || stored.equals(declared));
  }

  public ColumnReader adapt(ColumnReader reader) {
    if (keepsValues()) {
      return reader;
    }
    return new ColumnReader() {
      @Override
      public Vector read(long first, int size, int @Nullable [] rows, int count) {
        return apply(reader.read(first, size, rows, count), size, rows, count);
      }

      @Override
      public long contiguousRows(long first) {
        return reader.contiguousRows(first);
      }
    };
  }

  /** Converts some rows of a decoded vector, or all if {@code rows} is null. */
  public Vector apply(Vector decoded, int size, int @Nullable [] rows, int count) {
    if (conversion == null) {
      if (!keepsValues()) {
        fit((BytesVector) decoded, rows, count);
      }
      return decoded;
    }
    converted.reset();
    converted.ensureCapacity(size);
    for (int i = 0; i < count; i++) {
      int row = rows == null ? i : rows[i];
      Object value = decoded.get(row);
      if (value instanceof Text padded && stored instanceof CharType) {
        value = Characters.withoutTrailingSpaces(padded);
      }
      converted.set(row, value == null ? null : conversion.apply(value));
    }
    return converted;
  }

  /** Whether every stored value lies in memory just as the declared type would have it. */
  private static boolean widens(DataType stored, DataType declared) {
    if (stored instanceof DecimalType from && declared instanceof DecimalType to) {
      return from.scale() == to.scale()
          && from.precision() <= to.precision()
          && from.layout() == to.layout();
    } else if (stored.isIntegral() && declared.isIntegral()) {
      return ((PrimitiveType) stored).compareTo((PrimitiveType) declared) <= 0;
    }
    return stored.equals(declared)
        || (stored == PrimitiveType.FLOAT && declared == PrimitiveType.DOUBLE)
        || (stored.layout() == Layout.BYTES && declared.layout() == Layout.BYTES);
  }

  private int maxCharacters() {
    if (declared instanceof CharType fixed) {
      return fixed.length();
    }
    return declared instanceof VarcharType varying ? varying.length() : Integer.MAX_VALUE;
  }

  private void fit(BytesVector text, int @Nullable [] rows, int count) {
    if (text.codes == null) {
      for (int i = 0; i < count; i++) {
        int row = rows == null ? i : rows[i];
        if (!text.isNull(row)) {
          fit(text, row);
        }
      }
    } else if (text.starts != fittedDictionary) {
      fittedDictionary = text.starts;
      for (int entry = 0; entry < text.starts.length; entry++) {
        fit(text, entry);
      }
    }
  }

  /** Cuts an entry to the declared length, and takes the trailing spaces off a char. */
  private void fit(BytesVector text, int entry) {
    int start = text.starts[entry];
    int length = text.lengths[entry];
    int limit = maxCharacters();
    for (int i = 0, characters = 0; length > limit && i < length; i++) {
      if ((text.data[start + i] & 0xc0) != 0x80 && characters++ == limit) {
        if (warnings.refusesLoss()) {
          Characters.checkFits(new Text(text.data, start, length), declared, warnings);
        }
        length = i;
      }
    }
    boolean padded = stored instanceof CharType || declared instanceof CharType;
    while (padded && length > 0 && text.data[start + length - 1] == ' ') {
      length--;
    }
    text.lengths[entry] = length;
  }
}
