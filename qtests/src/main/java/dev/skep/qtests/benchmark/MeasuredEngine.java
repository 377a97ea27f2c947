package dev.skep.qtests.benchmark;

import dev.skep.qtests.benchmark.TpchData.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An engine that is measured: how it is started, and how it is told of a table. */
enum MeasuredEngine {
  SKEP,
  SPARK,
  DUCKDB;

  /** Starts the engine with an empty catalog. */
  Shell start(Path project) throws IOException {
    Path runs = Files.createDirectories(project.resolve("qtests/target/benchmark/runs"));
    Path home = Files.createTempDirectory(runs, this + "-");
    return new Shell(this == SKEP ? skep(project, home) : peer(project, home), home.resolve("log"));
  }

  boolean reads(DataFormat format) {
    return this != DUCKDB || format != DataFormat.ORC;
  }

  String declare(Table table, DataFormat format, Path location) {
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
                : "read_csv('%s/*', delim = '|', header = false, auto_detect = false, columns = {%s})"
                    .formatted(location, table.columnList("'%s': '%s'"));
        yield "CREATE VIEW " + table.name() + " AS SELECT * FROM " + source;
      }
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static List<String> skep(Path project, Path home) {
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
