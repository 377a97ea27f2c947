package dev.skep.qtests.benchmark;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The TPC-H tables, and the queries that go with them. */
final class TpchData {
  static final int QUERIES = 22;

  private TpchData() {}

  static List<SuiteTable> tables() {
    return TpchTable.getTables().stream().map(TpchData::describe).toList();
  }

  static List<SuiteQuery> queries() throws IOException {
    List<SuiteQuery> queries = new ArrayList<>();
    for (int number = 1; number <= QUERIES; number++) {
      String text = String.join(";", query(number));
      queries.add(new SuiteQuery("Q" + number, text, text, null));
    }
    return queries;
  }

  /** The statements of a query, of which the last gives its rows. */
  static List<String> query(int number) throws IOException {
    try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      String text = new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
      // Only Trino writes a decimal literal with its type.
      String portable = text.replaceAll("decimal '([\\d.]+)'", "$1");
      return List.of(portable.replaceAll("--.*", "").replaceAll("\\s+", " ").strip().split(";"));
    }
  }

  private static SuiteTable describe(TpchTable<?> table) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (TpchColumn<?> column : table.getColumns()) {
      String type =
          switch (column.getType().getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "int";
            case DATE -> "date";
            case DOUBLE -> "decimal(12,2)";
            case VARCHAR -> "string";
          };
      columns.put(column.getColumnName(), type);
    }
    return new SuiteTable(table.getTableName(), columns, scale -> lines(table, scale));
  }

  private static Stream<String> lines(TpchTable<?> table, double scale) {
    return StreamSupport.stream(table.createGenerator(scale, 1, 1).spliterator(), false)
        .map(TpchEntity::toLine)
        .map(line -> line.substring(0, line.length() - "|".length()));
  }
}
