package dev.skep.qtests.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query, with each text on one line.
 *
 * @param hiveQl what Skep and Spark run
 * @param written null if the rows are returned
 */
record SuiteQuery(String name, String hiveQl, String duckdbSql, @Nullable Written written) {
  /**
   * The table that takes a query's rows.
   *
   * @param check a query of that table, which is not timed, and whose rows are the answer
   */
  record Written(String table, @Nullable String partitionColumn, String check) {}

  /**
   * Reads a resource in which each query is some parts, each begun by {@code -- part:}. The parts
   * are {@code query}, which is the name, and {@code hive}; {@code duckdb} where it differs; and
   * for a query that writes, {@code check} and perhaps {@code partition}. Its table has its name.
   */
  static List<SuiteQuery> readAll(String resource) throws IOException {
    try (InputStream in = SuiteQuery.class.getResourceAsStream(resource)) {
      String text = new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
      return Stream.of(text.split("(?m)^(?=-- query:)")).skip(1).map(SuiteQuery::parse).toList();
    }
  }

  private static SuiteQuery parse(String text) {
    Map<String, String> parts = new HashMap<>();
    for (String part : text.split("(?m)^(?=-- \\w+:)")) {
      int colon = part.indexOf(':');
      parts.put(
          part.substring("-- ".length(), colon),
          part.substring(colon + 1).replaceAll("\\s+", " ").strip());
    }
    String name = Objects.requireNonNull(parts.get("query"));
    String hiveQl = Objects.requireNonNull(parts.get("hive"), name);
    String check = parts.get("check");
    return new SuiteQuery(
        name,
        hiveQl,
        parts.getOrDefault("duckdb", hiveQl),
        check == null ? null : new Written(name, parts.get("partition"), check));
  }
}
