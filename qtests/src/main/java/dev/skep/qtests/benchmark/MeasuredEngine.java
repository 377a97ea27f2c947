package dev.skep.qtests.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An engine that is measured: how it is started, and its words for reading and writing tables. */
enum MeasuredEngine {
  SKEP,
  SPARK,
  DUCKDB;

  /** An empty folder for a run's catalog, log and written tables. */
  Path newHome(Path project) throws IOException {
    Path runs = Files.createDirectories(project.resolve("qtests/target/benchmark/runs"));
    return Files.createTempDirectory(runs, this + "-");
  }

  Shell start(Path project, Path home) throws IOException {
    return new Shell(this == SKEP ? skep(project, home) : peer(project, home), home.resolve("log"));
  }

  boolean reads(DataFormat format) {
    return this != DUCKDB || format != DataFormat.ORC;
  }

  /** Declares the tables, and gives Skep the codec and the time zone that the others have. */
  List<String> preamble(DataFolder data, DataFormat format) {
    List<String> statements = new ArrayList<>();
    if (this == SKEP) {
      statements.add("SET parquet.compression=SNAPPY");
      statements.add("SET orc.compress=SNAPPY");
      statements.add("SET hive.local.time.zone=UTC");
    }
    for (SuiteTable table : data.tables()) {
      statements.add(declare(table, format, data.location(table, format)));
    }
    return statements;
  }

  /** What is timed. A query that writes replaces its table, which is Parquet. */
  List<String> statements(SuiteQuery query, Path home) {
    String text = this == DUCKDB ? query.duckdbSql() : query.hiveQl();
    SuiteQuery.Written written = query.written();
    if (written == null) {
      return List.of(text.split(";"));
    }
    String table = written.table();
    String key = written.partitionColumn();
    String partitioned = key == null ? "" : " PARTITIONED BY (" + key + ")";
    String drop = "DROP TABLE IF EXISTS " + table;
    return switch (this) {
      case SKEP ->
          List.of(drop, "CREATE TABLE " + table + partitioned + " STORED AS PARQUET AS " + text);
      case SPARK ->
          List.of(drop, "CREATE TABLE " + table + " USING parquet" + partitioned + " AS " + text);
      case DUCKDB -> {
        Path folder = home.resolve(table);
        String files = key == null ? "PER_THREAD_OUTPUT" : "PARTITION_BY (" + key + ")";
        yield List.of(
            "COPY (%s) TO '%s' (FORMAT parquet, OVERWRITE, %s)".formatted(text, folder, files),
            "CREATE OR REPLACE VIEW %s AS SELECT * FROM read_parquet('%s/**/*.parquet')"
                .formatted(table, folder));
      }
    };
  }

  String declare(SuiteTable table, DataFormat format, Path location) {
    String columns = table.columnList("%s %s");
    return switch (this) {
      case SKEP ->
          "CREATE EXTERNAL TABLE %s (%s) %s LOCATION '%s'"
              .formatted(table.name(), columns, format.hiveClause, location);
      case SPARK ->
          "CREATE TABLE %s (%s) USING %s LOCATION '%s'"
              .formatted(table.name(), columns, format.sparkSource, location);
      case DUCKDB -> {
        String source =
            format == DataFormat.PARQUET
                ? "read_parquet('%s/*')".formatted(location)
                : "read_csv('%s/*', delim = '|', quote = '', header = false, auto_detect = false, columns = {%s})"
                    .formatted(location, table.columnList("'%s': '%s'"));
        yield "CREATE VIEW " + table.name() + " AS SELECT * FROM " + source;
      }
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  static List<String> skep(Path project, Path home) {
    return List.of(
        project.resolve("bin/skep").toString(),
        "-S",
        "--hiveconf",
        "hive.metastore.warehouse.dir=" + home.resolve("warehouse"));
  }

  private List<String> peer(Path project, Path home) throws IOException {
    Path built = project.resolve("benchmark/peers/target");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:+UseParallelGC", "-XX:MaxRAMPercentage=50"));
    for (String opened :
        List.of("java.lang.invoke", "java.nio", "sun.nio.ch", "sun.util.calendar")) {
      command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    command.add("-cp");
    command.add(built.resolve("classes") + ":" + Files.readString(built.resolve("classpath")));
    command.addAll(List.of("dev.skep.peers.PeerShell", toString(), home.toString()));
    return command;
  }
}
