package dev.skep.qtests.random;

import java.util.List;

/** Something to select from, by its text, and its columns. */
record RandomSource(String sql, List<RandomValue> columns) {
  RandomSource as(String alias) {
    return new RandomSource(
        sql + " " + alias,
        columns.stream()
            .map(each -> new RandomValue(alias + "." + each.sql(), each.kind(), true))
            .toList());
  }
}
