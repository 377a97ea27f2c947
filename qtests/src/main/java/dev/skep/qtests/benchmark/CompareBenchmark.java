package dev.skep.qtests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times --compare of TPC-H's lineitem with a copy, beside a script that reads each column of both.
 * The arguments are the scale and the passes. Each run is a process with a heap of 256 MB.
 */
public final class CompareBenchmark {
  private final Path project = Path.of("").toAbsolutePath();
  private final Path home = MeasuredEngine.SKEP.newHome(project);

  private CompareBenchmark() throws IOException {}

  public static void main(String[] arguments) throws IOException {
    double scale = arguments.length > 0 ? Double.parseDouble(arguments[0]) : 1;
    new CompareBenchmark().run(scale, arguments.length > 1 ? Integer.parseInt(arguments[1]) : 3);
  }

  private void run(double scale, int passes) throws IOException {
    Path folder = project.resolve("qtests/target/benchmark");
    SuiteTable table =
        Suite.TPCH.data(folder, scale).tables().stream()
            .filter(each -> each.name().equals("lineitem"))
            .findFirst()
            .orElseThrow();
    DataFolder data = new DataFolder(folder.resolve("lineitem-" + scale), List.of(table), scale);
    data.prepare(DataFormat.PARQUET, project);
    List<String> setup = new ArrayList<>(MeasuredEngine.SKEP.preamble(data, DataFormat.PARQUET));
    setup.add("CREATE TABLE copy STORED AS PARQUET AS SELECT * FROM lineitem");
    setup.add(
        "CREATE VIEW changed AS SELECT %s FROM copy"
            .formatted(
                table
                    .columnList("%s")
                    .replace("l_comment", "if(l_orderkey = 2, '', l_comment) AS l_comment")));
    time(0, "-e", String.join(";", setup));

    String reading = "SELECT " + table.columnList("max(%s)") + " FROM ";
    double[] best = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
    for (int pass = 0; pass < passes; pass++) {
      best[0] = Math.min(best[0], time(0, "-e", reading + "lineitem;" + reading + "copy"));
      best[1] = Math.min(best[1], time(0, "--compare", "lineitem", "copy"));
      best[2] =
          Math.min(
              best[2],
              time(4, "--compare", "lineitem", "changed", "--key", "l_orderkey,l_linenumber"));
    }
    System.out.println("| | seconds | ratio |\n| --- | ---: | ---: |");
    List<String> labels =
        List.of("reading both", "comparing equal tables", "finding one changed row");
    for (int i = 0; i < best.length; i++) {
      System.out.printf(
          Locale.ROOT, "| %s | %.1f | %.2f |%n", labels.get(i), best[i], best[i] / best[0]);
    }
  }

  private double time(int exitCode, String... arguments) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(new ArrayList<>(MeasuredEngine.skep(project, home)));
    command.command().addAll(List.of(arguments));
    command.environment().put("SKEP_HEAP", "256m");
    Path log = home.resolve("log");
    long start = System.nanoTime();
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    if (process.onExit().join().exitValue() != exitCode) {
      throw new IOException("a run has ended with " + process.exitValue() + ", see " + log);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
