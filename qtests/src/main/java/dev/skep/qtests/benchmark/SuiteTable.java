package dev.skep.qtests.benchmark;

import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table that a suite reads.
 *
 * @param columns each one's name and type, in order
 * @param lines generates the rows at a scale, with bars between their fields
 */
record SuiteTable(String name, Map<String, String> columns, DoubleFunction<Stream<String>> lines) {
  String columnList(String pattern) {
    return columns.entrySet().stream()
        .map(column -> pattern.formatted(column.getKey(), column.getValue()))
        .collect(Collectors.joining(", "));
  }
}
