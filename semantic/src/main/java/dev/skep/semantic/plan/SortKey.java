package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;

/** A column to order by. */
public record SortKey(Column column, boolean ascending, boolean nullsFirst) {
  public static SortKey ascending(Column column) {
    return new SortKey(column, true, true);
  }

  @Override
  public String toString() {
    return column + (ascending ? " ASC" : " DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }
}
