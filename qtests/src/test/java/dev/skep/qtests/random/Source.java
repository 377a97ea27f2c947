package dev.skep.qtests.random;

import java.util.List;

/** Something to select from, by its text, and its columns. */
record Source(String sql, List<Value> columns) {
  Source as(String alias) {
    return new Source(
        sql + " " + alias,
        columns.stream()
            .map(each -> new Value(alias + "." + each.sql(), each.kind(), true))
            .toList());
  }
}
