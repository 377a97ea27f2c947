package dev.skep.exec.format.delimited;

import dev.skep.exec.value.Int128;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.WideVector;

/** The column parsers for dates and timestamps. */
final class TimeParsers {
  private static final int DATE_LENGTH = "yyyy-MM-dd".length();
  private static final int SECONDS_LENGTH = "yyyy-MM-dd HH:mm:ss".length();
  private static final int NANO_DIGITS = 9;

  private TimeParsers() {}

  static final class Dates extends ColumnParser {
    Dates(FieldParser general) {
      super(general);
    }

    @Override
    void parse(Cells cells, int[] rows, int count) {
      long[] values = ((LongVector) vector).values;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        long days =
            cells.length(row) == DATE_LENGTH
                ? Digits.date(cells.data(), cells.start(row))
                : Digits.NONE;
        values[row] = days;
        if (days == Digits.NONE) {
          parseAnyhow(cells, row);
        }
      }
    }
  }

  static final class Timestamps extends ColumnParser {
    Timestamps(FieldParser general) {
      super(general);
    }

    @Override
    void parse(Cells cells, int[] rows, int count) {
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        if (!parsePlain(cells.data(), cells.start(row), cells.length(row), row)) {
          parseAnyhow(cells, row);
        }
      }
    }

    private boolean parsePlain(byte[] data, int start, int length, int row) {
      if (length < SECONDS_LENGTH || data[start + DATE_LENGTH] != ' ') {
        return false;
      }
      long days = Digits.date(data, start);
      long seconds = Digits.timeOfDay(data, start + DATE_LENGTH + 1);
      long nanos =
          length == SECONDS_LENGTH
              ? 0
              : nanos(data, start + SECONDS_LENGTH, length - SECONDS_LENGTH - 1);
      WideVector wide = (WideVector) vector;
      wide.high[row] = days * 86_400 + seconds;
      wide.low[row] = nanos;
      return days != Digits.NONE && seconds != Digits.NONE && nanos >= 0;
    }

    private static long nanos(byte[] data, int point, int digits) {
      return data[point] == '.' && digits >= 1 && digits <= NANO_DIGITS
          ? Digits.unsigned(data, point + 1, digits) * Int128.powerOfTen(NANO_DIGITS - digits)
          : -1;
    }
  }
}
