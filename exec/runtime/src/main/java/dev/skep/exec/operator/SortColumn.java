package dev.skep.exec.operator;

import java.io.Serializable;
import java.util.List;

/** One key of an order. {@code nullsFirst} holds as it is said, whatever the direction. */
public record SortColumn(int column, boolean ascending, boolean nullsFirst)
    implements Serializable {

  /** An order that brings equal values of the columns together: ascending, with NULL first. */
  public static List<SortColumn> grouping(List<Integer> columns) {
    return columns.stream().map(column -> new SortColumn(column, true, true)).toList();
  }
}
