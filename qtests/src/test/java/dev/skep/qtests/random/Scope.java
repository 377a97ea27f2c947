package dev.skep.qtests.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression can refer to.
 *
 * @param outer the columns of the queries around
 * @param depth how many more levels of subqueries may follow
 */
record Scope(List<Value> own, List<Value> outer, int depth) {
  Scope with(List<Value> columns) {
    return new Scope(columns, outer, depth);
  }

  /** For a subquery in an expression. */
  Scope inside() {
    List<Value> visible = Stream.concat(own.stream().filter(Value::plain), outer.stream()).toList();
    return new Scope(List.of(), visible, depth - 1);
  }

  /** For a subquery in FROM, which does not see its neighbours. */
  Scope below() {
    return new Scope(List.of(), outer, depth - 1);
  }

  /** For the arguments of aggregates and windows. */
  Scope alone() {
    return new Scope(own, List.of(), 0);
  }
}
