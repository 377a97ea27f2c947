package dev.skep.exec.operator;

import dev.skep.exec.function.Accumulator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the boxed arguments of a window aggregate. */
final class ArgumentReader {
  private final int[] columns;
  private final WindowRows.Cursor cursor;
  private final @Nullable Object[] values;

  ArgumentReader(List<Integer> columns, WindowRows rows) {
    this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
    this.cursor = rows.cursor();
    this.values = new Object[columns.size()];
  }

  /** The array is reused; the values may be kept. */
  @Nullable Object[] read(long row) {
    for (int i = 0; i < columns.length; i++) {
      values[i] = cursor.get(columns[i], row);
    }
    return values;
  }

  void addTo(Accumulator accumulator, long from, long to) {
    for (long row = from; row < to; row++) {
      accumulator.add(read(row));
    }
  }
}
