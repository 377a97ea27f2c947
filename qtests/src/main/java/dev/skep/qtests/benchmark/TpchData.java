package dev.skep.qtests.benchmark;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The TPC-H tables at one scale, generated on first use, and the queries that go with them. */
record TpchData(Path folder, double scale) {
  static final int QUERIES = 22;

  /** A table's name and its columns, each a name and a type. */
  record Table(String name, Map<String, String> columns) {
    String columnList(String pattern) {
      return columns.entrySet().stream()
          .map(column -> pattern.formatted(column.getKey(), column.getValue()))
          .collect(Collectors.joining(", "));
    }
  }

  static List<Table> tables() {
    return TpchTable.getTables().stream().map(TpchData::describe).toList();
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

  Path location(Table table, DataFormat format) {
    return location(format).resolve(table.name());
  }

  /** Skep writes the Parquet and ORC files, with Snappy, from the generator's text. */
  void prepare(DataFormat format, Path project) throws IOException {
    Path done = location(format).resolve("_complete");
    if (Files.exists(done)) {
      return;
    } else if (format != DataFormat.TEXT) {
      prepare(DataFormat.TEXT, project);
    }
    System.err.println("Writing " + location(format));
    if (format == DataFormat.TEXT) {
      for (TpchTable<?> table : TpchTable.getTables()) {
        generate(table);
      }
    } else {
      convert(format, project);
    }
    Files.createFile(done);
  }

  private Path location(DataFormat format) {
    return folder.resolve(format.name().toLowerCase(Locale.ROOT));
  }

  private void generate(TpchTable<?> table) throws IOException {
    Path directory = Files.createDirectories(location(describe(table), DataFormat.TEXT));
    try (Writer out = Files.newBufferedWriter(directory.resolve("rows.txt"))) {
      for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
        String line = row.toLine();
        out.append(line, 0, line.length() - "|".length()).append('\n');
      }
    }
  }

  private void convert(DataFormat format, Path project) throws IOException {
    try (Shell skep = MeasuredEngine.SKEP.start(project)) {
      skep.run("SET parquet.compression=SNAPPY");
      skep.run("SET orc.compress=SNAPPY");
      for (Table table : tables()) {
        skep.run(
            MeasuredEngine.SKEP.declare(table, DataFormat.TEXT, location(table, DataFormat.TEXT)));
        Table copy = new Table(table.name() + "_copy", table.columns());
        skep.run(MeasuredEngine.SKEP.declare(copy, format, location(table, format)));
        skep.run("INSERT OVERWRITE TABLE " + copy.name() + " SELECT * FROM " + table.name());
      }
    }
  }

  private static Table describe(TpchTable<?> table) {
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
    return new Table(table.getTableName(), columns);
  }
}
