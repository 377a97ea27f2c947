package dev.skep.exec.format.delimited;

import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Int128;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.WideVector;

/** The column parsers for numbers. */
final class NumberParsers {
  private NumberParsers() {}

  static final class Integers extends ColumnParser {
    /** The high bits that only repeat the sign. */
    private final int spareBits;

    Integers(FieldParser general) {
      super(general);
      spareBits =
          switch ((PrimitiveType) vector.type) {
            case TINYINT -> Long.SIZE - Byte.SIZE;
            case SMALLINT -> Long.SIZE - Short.SIZE;
            case INT -> Long.SIZE - Integer.SIZE;
            default -> 0;
          };
    }

    @Override
    void parse(Cells cells, int[] rows, int count) {
      long[] values = ((LongVector) vector).values;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        long value = Digits.integer(cells.data(), cells.start(row), cells.length(row));
        values[row] = value;
        if (value == Digits.NONE || (value << spareBits) >> spareBits != value) {
          parseAnyhow(cells, row);
        }
      }
    }
  }

  static final class Decimals extends ColumnParser {
    private final int precision;
    private final int scale;

    Decimals(FieldParser general) {
      super(general);
      precision = ((DecimalType) vector.type).precision();
      scale = ((DecimalType) vector.type).scale();
    }

    @Override
    void parse(Cells cells, int[] rows, int count) {
      long[] values = ((LongVector) vector).values;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        long value = parse(cells.data(), cells.start(row), cells.length(row));
        values[row] = value;
        if (value == Digits.NONE) {
          parseAnyhow(cells, row);
        }
      }
    }

    private long parse(byte[] data, int start, int length) {
      int fraction = Digits.fractionLength(data, start, length);
      long unscaled = Digits.unscaled(data, start, length, fraction);
      int zeros = scale - Math.max(fraction, 0);
      return unscaled == Digits.NONE
              || zeros < 0
              || Math.abs(unscaled) >= Int128.powerOfTen(precision - zeros)
          ? Digits.NONE
          : unscaled * Int128.powerOfTen(zeros);
    }
  }

  static final class WideDecimals extends ColumnParser {
    WideDecimals(FieldParser general) {
      super(general);
    }

    @Override
    void parse(Cells cells, int[] rows, int count) {
      WideVector wide = (WideVector) vector;
      DecimalType type = (DecimalType) vector.type;
      int longDigits = DecimalType.MAX_LONG_PRECISION;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        int fraction = Digits.fractionLength(cells.data(), cells.start(row), cells.length(row));
        long unscaled =
            Digits.unscaled(cells.data(), cells.start(row), cells.length(row), fraction);
        int zeros = type.scale() - Math.max(fraction, 0);
        if (unscaled == Digits.NONE
            || zeros < 0
            || zeros > longDigits
            || Math.abs(unscaled)
                >= Int128.powerOfTen(Math.min(type.precision() - zeros, longDigits))) {
          parseAnyhow(cells, row);
        } else {
          wide.high[row] = Math.multiplyHigh(unscaled, Int128.powerOfTen(zeros));
          wide.low[row] = unscaled * Int128.powerOfTen(zeros);
        }
      }
    }
  }

  /** If the digits and the power of ten are both exact, their quotient is rounded correctly. */
  static final class Doubles extends ColumnParser {
    Doubles(FieldParser general) {
      super(general);
    }

    @Override
    void parse(Cells cells, int[] rows, int count) {
      double[] values = ((DoubleVector) vector).values;
      boolean single = vector.type == PrimitiveType.FLOAT;
      long exactDigits = single ? 1L << 24 : 1L << 53;
      int exactPower = single ? 10 : 18;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        int start = cells.start(row);
        int fraction = Digits.fractionLength(cells.data(), start, cells.length(row));
        long unscaled = Digits.unscaled(cells.data(), start, cells.length(row), fraction);
        boolean negativeZero = unscaled == 0 && cells.data()[start] == '-';
        if (unscaled == Digits.NONE
            || Math.abs(unscaled) > exactDigits
            || fraction > exactPower
            || negativeZero) {
          parseAnyhow(cells, row);
        } else {
          double quotient = (double) unscaled / Int128.powerOfTen(Math.max(fraction, 0));
          values[row] = single ? (float) quotient : quotient;
        }
      }
    }
  }
}
