package dev.skep.qtests.random;

import java.util.List;

/**
 * The text of a column or an expression.
 *
 * @param plain whether it is a column, which a subquery can refer to
 */
record RandomValue(String sql, Kind kind, boolean plain) {
  /** Numbers of any exact type mix freely in both engines. */
  enum Kind {
    NUMBER,
    TEXT
  }

  static List<String> texts(List<RandomValue> values) {
    return values.stream().map(RandomValue::sql).toList();
  }
}
