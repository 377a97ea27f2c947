package dev.skep.server;

import static dev.skep.server.TestServer.rows;
import static org.junit.Assert.assertEquals;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.apache.hive.jdbc.HiveDriver;

/** The work of {@code benchmark/server}, against a server in a process of its own. */
public final class ServerBenchmark {
  private static final String LONG_SCAN =
      "SELECT count(*) FROM big WHERE sha2(concat(text, md5(text)), 512) RLIKE '(a.*b){3}c$'";

  /** A short query, whose number changes with each run. */
  private record ShortQuery(String name, String sql, int rows) {}

  private static final List<ShortQuery> SHORT =
      List.of(
          new ShortQuery("lookup", "SELECT * FROM small WHERE i = %d", 1),
          new ShortQuery(
              "grouping",
              "SELECT k, count(*), sum(i) FROM small WHERE i > %d GROUP BY k ORDER BY k",
              10));

  private ServerBenchmark() {}

  /** Takes the launcher, an empty folder, and "soak [seconds]" or "latency [Hive's URL]". */
  public static void main(String[] arguments) throws Exception {
    ProcessBuilder launcher =
        new ProcessBuilder(
                arguments[0],
                "--hiveconf",
                "hive.server2.thrift.port=0",
                "--hiveconf",
                "hive.server2.authentication=NOSASL",
                "--hiveconf",
                "hive.metastore.warehouse.dir=" + arguments[1] + "/warehouse",
                "--hiveconf",
                "hive.log.dir=" + arguments[1] + "/logs")
            .redirectErrorStream(true);
    launcher.environment().putIfAbsent("SKEP_HEAP", "2g");
    Process server = launcher.start();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      int port = port(server.inputReader(StandardCharsets.UTF_8));
      if (arguments[2].equals("soak")) {
        soak(server, port, arguments.length > 3 ? Long.parseLong(arguments[3]) : 600, threads);
      } else {
        latency(port, arguments.length > 3 ? arguments[3] : "", threads);
      }
    } finally {
      threads.shutdownNow();
      server.toHandle().destroy();
      server.waitFor();
    }
  }

  private static int port(BufferedReader notes) throws IOException {
    for (String line = notes.readLine(); line != null; line = notes.readLine()) {
      System.err.println(line);
      if (line.contains("is listening on")) {
        return Integer.parseInt(line.substring(line.lastIndexOf(':') + 1));
      }
    }
    throw new IOException("the server did not start");
  }

  private static void soak(Process server, int port, long seconds, ExecutorService threads)
      throws Exception {
    Soak soak = new Soak(port, 200_000);
    long began = System.nanoTime();
    Future<?> running =
        threads.submit(
            () -> {
              soak.run(50, step -> System.nanoTime() - began < TimeUnit.SECONDS.toNanos(seconds));
              return null;
            });
    System.out.println(
        "| seconds | statements | killed clients | live heap, MB | threads |\n| --- | --- | --- | --- | --- |");
    for (boolean last = false; !last; ) {
      try {
        running.get(seconds * 100, TimeUnit.MILLISECONDS);
        last = true;
      } catch (TimeoutException e) {
        // Time for the next sample.
      }
      System.out.printf(
          "| %d%s | %s | %s | %d | %d |%n",
          TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began),
          last ? ", at rest" : "",
          soak.statements,
          soak.killed,
          liveBytes(server) >> 20,
          status(server, "Threads"));
    }
    System.out.printf(
        "%nEvery answer was right. Peak resident memory: %d MB%n", status(server, "VmHWM") >> 10);
  }

  /** The histogram begins with a full collection. */
  private static long liveBytes(Process server) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram = new ProcessBuilder(jcmd, "" + server.pid(), "GC.class_histogram").start();
    return number(
        new String(histogram.getInputStream().readAllBytes(), StandardCharsets.UTF_8),
        "Total +\\d+");
  }

  private static long status(Process server, String name) throws IOException {
    return number(Files.readString(Path.of("/proc/" + server.pid() + "/status")), name + ":");
  }

  private static long number(String text, String after) {
    return Long.parseLong(
        Pattern.compile("(?m)^" + after + "\\s+(\\d+)")
            .matcher(text)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }

  private static void latency(int port, String hiveUrl, ExecutorService threads) throws Exception {
    String url = "jdbc:hive2://127.0.0.1:" + port + "/default;auth=noSasl";
    double[] alone;
    double[] beside;
    try (Connection connection = connect(url)) {
      createSmall(connection);
      rows(
          connection,
          "CREATE TABLE big STORED AS PARQUET AS SELECT md5(string(a.i * 10000 + b.i)) AS text"
              + " FROM small a, small b WHERE a.i < 400");
      alone = medians(connection, 200);
      AtomicBoolean done = new AtomicBoolean();
      List<Future<?>> scans = new ArrayList<>();
      for (int i = 0; i < 2; i++) {
        scans.add(
            threads.submit(
                () -> {
                  try (Connection scanning = connect(url)) {
                    while (!done.get()) {
                      rows(scanning, LONG_SCAN);
                    }
                  }
                  return null;
                }));
      }
      Thread.sleep(1000);
      beside = medians(connection, 200);
      done.set(true);
      for (Future<?> scan : scans) {
        scan.get();
      }
    }
    System.out.println(
        "| median, ms | "
            + SHORT.get(0).name()
            + " | "
            + SHORT.get(1).name()
            + " |\n| --- | --- | --- |");
    print("alone", alone, alone);
    print("beside two long scans", beside, alone);
    if (!hiveUrl.isEmpty()) {
      try (Connection hive = connect(hiveUrl)) {
        rows(hive, "CREATE DATABASE skep_latency");
        rows(hive, "USE skep_latency");
        createSmall(hive);
        print("Hive, alone", medians(hive, 25), alone);
        rows(hive, "DROP DATABASE skep_latency CASCADE");
      }
    }
  }

  private static void createSmall(Connection connection) throws SQLException {
    rows(
        connection,
        "CREATE TABLE small STORED AS PARQUET AS SELECT i, i %% 10 AS k FROM (%s) t"
            .formatted(Workloads.numbers(10_000)));
  }

  /**
   * From the request until the last row and the statement's closing, after as many unmeasured runs.
   */
  private static double[] medians(Connection connection, int runs) throws SQLException {
    double[] medians = new double[SHORT.size()];
    for (int query = 0; query < medians.length; query++) {
      long[] nanos = new long[2 * runs];
      for (int run = 0; run < nanos.length; run++) {
        long began = System.nanoTime();
        assertEquals(
            SHORT.get(query).rows(),
            rows(connection, SHORT.get(query).sql().formatted(run)).size());
        nanos[run] = System.nanoTime() - began;
      }
      Arrays.sort(nanos, runs, nanos.length);
      medians[query] = nanos[runs + runs / 2] / 1e6;
    }
    return medians;
  }

  private static void print(String label, double[] millis, double[] alone) {
    System.out.printf(
        "| %s | %.1f (%.1fx) | %.1f (%.1fx) |%n",
        label, millis[0], millis[0] / alone[0], millis[1], millis[1] / alone[1]);
  }

  private static Connection connect(String url) throws SQLException {
    return new HiveDriver().connect(url, new Properties());
  }
}
