package dev.skep.qtests.benchmark;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * One engine's run through the queries.
 *
 * @param coldSeconds from the start of the process to the end of the first pass
 * @param bestSeconds each query's best pass
 */
record Measurement(
    MeasuredEngine engine,
    double coldSeconds,
    double[] bestSeconds,
    List<List<String>> answers,
    OptionalLong peakMegabytes) {

  /** Engines round averages and quotients to different scales. */
  private static final double TOLERANCE = 1e-5;

  static Measurement take(
      MeasuredEngine engine,
      DataFolder data,
      DataFormat format,
      List<SuiteQuery> queries,
      int passes,
      Path project)
      throws IOException {
    double[] best = new double[queries.size()];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    List<List<String>> answers = new ArrayList<>(Collections.nCopies(best.length, List.of()));
    double cold = 0;
    Path home = engine.newHome(project);
    long started = System.nanoTime();
    try (Shell shell = engine.start(project, home)) {
      shell.run(engine.preamble(data, format));
      for (int pass = 0; pass < passes; pass++) {
        for (int query = 0; query < best.length; query++) {
          List<String> statements = engine.statements(queries.get(query), home);
          long start = System.nanoTime();
          answers.set(query, shell.run(statements));
          best[query] = Math.min(best[query], secondsSince(start));
        }
        cold = pass == 0 ? secondsSince(started) : cold;
      }
      OptionalLong peak = shell.peakMegabytes();
      for (int query = 0; query < best.length; query++) {
        SuiteQuery.Written written = queries.get(query).written();
        if (written != null) {
          answers.set(query, shell.run(written.check()));
        }
      }
      return new Measurement(engine, cold, best, answers, peak);
    }
  }

  double geometricMean() {
    return Math.exp(Arrays.stream(bestSeconds).map(Math::log).average().orElseThrow());
  }

  boolean agreesWith(Measurement other, int query) {
    return agree(answers.get(query), other.answers.get(query));
  }

  static boolean agree(List<String> rows, List<String> otherRows) {
    String[] fields = String.join("\t", rows).split("\t", -1);
    String[] otherFields = String.join("\t", otherRows).split("\t", -1);
    return rows.size() == otherRows.size()
        && fields.length == otherFields.length
        && IntStream.range(0, fields.length).allMatch(i -> agree(fields[i], otherFields[i]));
  }

  private static boolean agree(String field, String other) {
    String fraction = "-?\\d+\\.\\d+(E-?\\d+)?";
    if (!field.matches(fraction) || !other.matches(fraction)) {
      return field.equals(other);
    }
    return new BigDecimal(field).subtract(new BigDecimal(other)).abs().doubleValue() <= TOLERANCE;
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
