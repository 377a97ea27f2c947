package dev.skep.qtests.cluster;

import static dev.skep.qtests.cluster.TezRule.run;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.vector.BatchSink;
import dev.skep.qtests.Mode;
import dev.skep.session.Engine;
import dev.skep.session.Identity;
import dev.skep.session.Outcome;
import dev.skep.session.Output;
import dev.skep.session.ResultHeader;
import dev.skep.session.Session;
import dev.skep.session.script.ScriptReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/**
 * What a join over many files of a gigabyte costs before its first task. The files are links to
 * sparse ones, and the statement is cancelled once the application master has taken its graph.
 *
 * @param vertices each with its number of tasks
 * @param heapBytes that the client holds by then
 * @param graphBytes sent to the application master
 * @param taskBytes the most that is sent to one task
 * @param commitMillis of another statement, which writes a file for each of as many tasks
 */
record LargePlan(
    int files,
    List<String> vertices,
    long millis,
    long heapBytes,
    long graphBytes,
    long taskBytes,
    long commitMillis) {
  private static final int FILES_PER_PARTITION = 100;
  private static final long FILE_BYTES = 1_000_000_000;
  private static final Pattern SIZES =
      Pattern.compile("(\\d+) tasks in (\\d+) bytes, and at most (\\d+) for one");

  static LargePlan measure(TezRule tez, int files) throws IOException {
    Path root = tez.newFolder().toPath();
    Settings settings =
        tez.on(
            Mode.DEFAULT
                .settings(root)
                .with("fs.defaultFS", "file:///")
                .with("hive.exec.scratchdir", tez.getRoot() + "/scratch"));
    try (Session session = tez.engine.openSession(Identity.ofProcess(settings), settings)) {
      createTable(session, root, "clicks", files * 4 / 5);
      createTable(session, root, "visits", files / 5);
      // Starts the Tez session, which is no part of planning.
      run(
          session,
          "SET skep.join.skew.bytes=1000000g; CREATE TABLE one AS SELECT explode(array(1)) AS n");
      Watcher watcher = new Watcher(session);
      Logger log = Logger.getLogger("dev.skep.exec.tez");
      log.addAppender(watcher.appender);
      try {
        String join =
            "CREATE TABLE joined AS SELECT v.page, count(*) n FROM clicks c JOIN visits v ON c.id = v.id GROUP BY v.page";
        session.run(ScriptReader.of("join", join), watcher, false);
      } finally {
        log.removeAppender(watcher.appender);
      }
      Matcher sizes = SIZES.matcher(watcher.logged);
      if (!sizes.find() || watcher.millis == 0) {
        throw new AssertionError("the graph did not start", watcher.failure);
      }
      return new LargePlan(
          files,
          watcher.vertices,
          watcher.millis,
          watcher.heapBytes,
          Long.parseLong(sizes.group(2)),
          Long.parseLong(sizes.group(3)),
          commitMillis(tez.engine, root, files / 5));
    }
  }

  private static void createTable(Session session, Path root, String name, int files)
      throws IOException {
    Path table = root.resolve(name);
    Path sparse = null;
    for (int file = 0; file < files; file++) {
      Path partition = Files.createDirectories(table.resolve("day=" + file / FILES_PER_PARTITION));
      if (file % 10_000 == 0) {
        sparse = root.resolve(name + file);
        Files.write(
            sparse,
            IntStream.range(0, 200_000).mapToObj(row -> row + "\u0001page" + row % 1000).toList());
        try (RandomAccessFile grown = new RandomAccessFile(sparse.toFile(), "rw")) {
          grown.setLength(FILE_BYTES);
        }
      }
      Files.createLink(partition.resolve("part-" + file), sparse);
    }
    run(
        session,
        "CREATE EXTERNAL TABLE %1$s (id BIGINT, page STRING) PARTITIONED BY (day INT) LOCATION '%2$s'; MSCK REPAIR TABLE %1$s"
            .formatted(name, table));
  }

  /** From the end of the last task, which runs in this process, to the end of the statement. */
  private static long commitMillis(Engine engine, Path root, int files) throws IOException {
    Path input = Files.createDirectory(root.resolve("small"));
    for (int file = 0; file < files; file++) {
      Files.writeString(input.resolve("part-" + file), file + "\n");
    }
    Settings settings =
        Mode.DEFAULT
            .settings(root)
            .with("skep.task.bytes", "32k")
            .with("skep.write.small.file", "0");
    AtomicLong computed = new AtomicLong();
    try (Session session = engine.openSession(Identity.ofProcess(settings), settings)) {
      run(
          session,
          "CREATE EXTERNAL TABLE small (n INT) LOCATION '"
              + input
              + "'; CREATE TABLE copied (n INT)");
      Output output =
          new Output() {
            @Override
            public BatchSink rows(ResultHeader header) {
              throw new AssertionError("an insert has no rows");
            }

            @Override
            public void tasksDone(int job, boolean reducing, int done, int total) {
              computed.set(System.nanoTime());
            }
          };
      session.run(ScriptReader.of("copy", "INSERT INTO copied SELECT n FROM small"), output, false);
      long millis = (System.nanoTime() - computed.get()) / 1_000_000;
      try (Stream<Path> written = Files.list(root.resolve("warehouse/copied"))) {
        long count = written.count();
        if (count < files * 0.9) {
          throw new AssertionError(count + " files were committed");
        }
      }
      return millis;
    }
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** Takes the measures, and cancels the statement, when it first hears of the graph's vertices. */
  private static final class Watcher implements Output {
    final StringBuilder logged = new StringBuilder();
    final AppenderSkeleton appender =
        new AppenderSkeleton() {
          @Override
          protected void append(LoggingEvent event) {
            logged.append(event.getRenderedMessage());
          }

          @Override
          public void close() {}

          @Override
          public boolean requiresLayout() {
            return false;
          }
        };
    private final Session session;
    private final long heapBefore = usedHeap();
    private final long began = System.nanoTime();
    List<String> vertices = List.of();
    long millis;
    long heapBytes;
    SkepException failure;

    Watcher(Session session) {
      this.session = session;
    }

    @Override
    public BatchSink rows(ResultHeader header) {
      throw new AssertionError("an insert has no rows");
    }

    @Override
    public void vertices(List<String> vertices, boolean forLog) {
      if (millis == 0) {
        this.vertices = vertices;
        millis = (System.nanoTime() - began) / 1_000_000;
        heapBytes = usedHeap() - heapBefore;
        session.cancel();
      }
    }

    @Override
    public void finished(Outcome outcome) {
      failure = outcome.failure();
    }
  }
}
