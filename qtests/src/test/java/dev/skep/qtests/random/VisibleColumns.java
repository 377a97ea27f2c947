package dev.skep.qtests.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression can refer to.
 *
 * @param outer the columns of the queries around
 * @param depth how many more levels of subqueries may follow
 */
record VisibleColumns(List<RandomValue> own, List<RandomValue> outer, int depth) {
  VisibleColumns with(List<RandomValue> columns) {
    return new VisibleColumns(columns, outer, depth);
  }

  /** For a subquery in an expression. */
  VisibleColumns inside() {
    List<RandomValue> visible =
        Stream.concat(own.stream().filter(RandomValue::plain), outer.stream()).toList();
    return new VisibleColumns(List.of(), visible, depth - 1);
  }

  /** For a subquery in FROM, which does not see its neighbours. */
  VisibleColumns below() {
    return new VisibleColumns(List.of(), outer, depth - 1);
  }

  /** For the arguments of aggregates and windows. */
  VisibleColumns alone() {
    return new VisibleColumns(own, List.of(), 0);
  }
}
