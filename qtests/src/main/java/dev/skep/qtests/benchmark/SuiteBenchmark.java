package dev.skep.qtests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** Runs the suite that its first argument names. Exits with 1 if two engines' answers differ. */
public final class SuiteBenchmark {
  private static final Options OPTIONS =
      new Options()
          .addOption(null, "scale", true, "the size of the data, as a factor")
          .addOption(null, "format", true, "text, parquet or orc")
          .addOption(null, "engines", true, "some of skep,spark,duckdb; ratios are to the first")
          .addOption(null, "passes", true, "how often each query runs");

  private SuiteBenchmark() {}

  public static void main(String[] arguments) throws IOException, ParseException {
    CommandLine line = new DefaultParser().parse(OPTIONS, arguments);
    Path project = Path.of("").toAbsolutePath();
    Suite suite = Suite.valueOf(upperCase(line.getArgs()[0]));
    int passes = Integer.parseInt(line.getOptionValue("passes", "3"));
    DataFormat format = DataFormat.valueOf(upperCase(line.getOptionValue("format", "parquet")));
    DataFolder data =
        suite.data(
            project.resolve("qtests/target/benchmark"),
            Double.parseDouble(line.getOptionValue("scale", "1")));
    data.prepare(format, project);
    List<SuiteQuery> queries = suite.queries();

    List<Measurement> runs = new ArrayList<>();
    for (String name : line.getOptionValue("engines", "skep,spark,duckdb").split(",")) {
      MeasuredEngine engine = MeasuredEngine.valueOf(upperCase(name));
      if (engine.reads(format)) {
        System.err.println("Running " + engine);
        runs.add(Measurement.take(engine, data, format, queries, passes, project));
      } else {
        System.err.println("Leaving out " + engine + ", which does not read " + format);
      }
    }
    System.exit(report(queries, runs) ? 0 : 1);
  }

  /** Prints a Markdown table, and returns whether all answers agree. */
  private static boolean report(List<SuiteQuery> queries, List<Measurement> runs) {
    printRow("", runs, run -> run.engine().toString());
    printRow("---", runs, run -> "---:");
    boolean allAgree = true;
    for (int number = 0; number < queries.size(); number++) {
      int query = number;
      boolean agree = runs.stream().allMatch(run -> run.agreesWith(runs.get(0), query));
      allAgree &= agree;
      String label = queries.get(query).name() + (agree ? ", s" : ", s: ANSWERS DIFFER");
      printFigures(label, runs, run -> run.bestSeconds()[query]);
    }
    printFigures("geometric mean, s", runs, Measurement::geometricMean);
    printFigures("cold script, s", runs, Measurement::coldSeconds);
    printRow(
        "peak memory, MB",
        runs,
        run -> run.peakMegabytes().stream().mapToObj(Long::toString).findAny().orElse("unknown"));
    return allAgree;
  }

  private static void printFigures(
      String label, List<Measurement> runs, ToDoubleFunction<Measurement> figure) {
    double first = figure.applyAsDouble(runs.get(0));
    printRow(
        label,
        runs,
        run -> {
          double value = figure.applyAsDouble(run);
          String pattern = run == runs.get(0) ? "%.3f" : "%.3f (%.2fx)";
          return String.format(Locale.ROOT, pattern, value, value / first);
        });
  }

  private static void printRow(
      String label, List<Measurement> runs, Function<Measurement, String> cell) {
    System.out.println(
        runs.stream()
            .map(run -> "%16s".formatted(cell.apply(run)))
            .collect(Collectors.joining(" | ", "| %-22s | ".formatted(label), " |")));
  }

  private static String upperCase(String name) {
    return name.toUpperCase(Locale.ROOT);
  }
}
