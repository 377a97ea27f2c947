package dev.skep.session.compare;

import dev.skep.exec.value.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of one side, with the number of its copies that have no partner yet. */
final class RowCopies {
  final Side side;
  final long family;
  final long outline;
  final long whole;
  final double magnitude;
  final List<@Nullable Object> values;
  long unmatched = 1;

  /** From a row of {@link ComparisonQueries#rows}. */
  RowCopies(List<@Nullable Object> row, int columns) {
    side = Side.values()[number(row, 0).intValue()];
    family = number(row, 1).longValue();
    outline = number(row, 2).longValue();
    whole = number(row, 3).longValue();
    magnitude = number(row, 4).doubleValue();
    values =
        row.subList(ComparisonQueries.LEADING_COLUMNS, ComparisonQueries.LEADING_COLUMNS + columns);
  }

  static Number number(List<@Nullable Object> row, int column) {
    return (Number) Objects.requireNonNull(row.get(column));
  }

  long sizeInBytes() {
    return Values.sizeInBytes(values);
  }
}
