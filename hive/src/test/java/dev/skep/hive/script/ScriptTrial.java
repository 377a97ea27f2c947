package dev.skep.hive.script;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;

import dev.skep.cli.InProcessCommand;
import dev.skep.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Runs a random script unbroken in one database, and in another breaks it off and resumes it again
 * and again. Both must end with the same tables.
 */
public final class ScriptTrial {
  private static final int STEPS = 14;
  private static final int MOST_COMMIT_STEPS = 12;
  private static final int LONGEST_DELAY_MICROS = 25_000;
  private static final String FAILING = "SELECT * FROM no_such_table";
  private static final String FAILING_LATE =
      "INSERT INTO faults SELECT n FROM faults WHERE assert_true(n > 0) IS NULL";

  private final Path folder;
  private final List<String> flags = new ArrayList<>();
  private final int seed;
  private final Random random;
  private final List<String> script;
  private final StringBuilder history = new StringBuilder();

  /**
   * @param settings choose the warehouse, whose databases {@code whole} and {@code broken} and the
   *     seed are used
   */
  public ScriptTrial(Path folder, Map<String, String> settings, int seed) {
    this.folder = folder;
    this.seed = seed;
    // Neighbouring seeds would begin with the same numbers.
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.script = RandomScript.generate(random, STEPS);
    Map<String, String> all = new TreeMap<>(settings);
    all.put("skep.catalog.dir", folder.resolve("catalog").toString());
    all.put("hive.log.dir", folder.resolve("logs").toString());
    all.forEach((key, value) -> flags.addAll(List.of("--hiveconf", key + "=" + value)));
    flags.addAll(List.of("--hivevar", "dir=" + folder.toUri().resolve("outside")));
    history.append("seed ").append(seed).append(":\n").append(text(script));
  }

  /** Fails every few statements: at once, at a step of the commit, or from such a step on. */
  public void failAndResume() throws IOException {
    for (int at = random.nextInt(4); at < script.size(); at += 1 + random.nextInt(4)) {
      int step = 1 + random.nextInt(MOST_COMMIT_STEPS);
      switch (random.nextInt(5)) {
        case 0 -> failAt(at, "INSERT INTO no_such_table VALUES (1)");
        case 1 -> failAt(at, "SET skep.test.commit.fail=" + step + ";" + script.get(at));
        case 2 -> failAt(at, crashing(at, step));
        default -> {
          // One step alone would seldom be the one after the point of no return.
          int next = (step + 1) / 2;
          while (failAt(at, crashing(at, next)).contains("told to fail")) {
            next++;
          }
        }
      }
    }
    finishAndCompare();
  }

  private String crashing(int at, int step) {
    return "SET skep.test.commit.crash=" + step + ";" + script.get(at);
  }

  /** Resumes with other text in a statement's place, goes no further, and gives the messages. */
  private String failAt(int at, String instead) throws IOException {
    List<String> edited = new ArrayList<>(script);
    edited.set(at, instead + ";" + FAILING);
    InProcessCommand run = InProcessCommand.run(resuming(edited));
    history.append("\nline ").append(at + 1).append(": ").append(instead).append('\n');
    history.append(run.err().replaceAll("(?m)^  statement .*\n", ""));
    assertNotEquals(history.toString(), 0, run.status());
    assertFalse(history.toString(), run.err().contains("cannot resume"));
    return run.err();
  }

  /**
   * Runs the script serially and in parallel, with statements among its own that fail as they run.
   * Both must print the same, tell hooks the same and leave the same tables.
   *
   * @return how many statements started before an earlier one had ended
   */
  public int compareWithParallelRun() throws IOException {
    List<String> faulty = new ArrayList<>(script);
    faulty.add(2, "CREATE TABLE faults AS SELECT 0 AS n");
    faulty.add(3, "SET hive.cli.errors.ignore=true");
    for (int i = 0; i < 3; i++) {
      faulty.add(4 + random.nextInt(faulty.size() - 4), FAILING_LATE);
    }
    faulty.add(faulty.size() - random.nextInt(8), "RESET hive.cli.errors.ignore;" + FAILING_LATE);
    Path file = Files.writeString(folder.resolve("faulty.hql"), text(faulty));
    history.append("with faults:\n").append(text(faulty));
    assertEquals(history.toString(), observe(file, false), observe(file, true));
    assertEquals(0, OrderHook.overlaps(folder.resolve("hooks-false")));
    return OrderHook.overlaps(folder.resolve("hooks-true"));
  }

  private String observe(Path file, boolean parallel) throws IOException {
    String database = "parallel_" + parallel + seed;
    Path hooks = folder.resolve("hooks-" + parallel);
    List<String> arguments = new ArrayList<>(flags);
    arguments.addAll(List.of("-v", "-f", file.toString(), "--hivevar", "db=" + database));
    for (String setting :
        List.of(
            "hive.exec.parallel=" + parallel,
            "hive.exec.post.hooks=" + OrderHook.class.getName(),
            "hive.exec.failure.hooks=" + OrderHook.class.getName(),
            OrderHook.FILE + "=" + hooks)) {
      arguments.addAll(List.of("--hiveconf", setting));
    }
    InProcessCommand run = InProcessCommand.run(arguments);
    assertNotEquals(0, run.status());
    return String.join(
            "\n",
            "status " + run.status(),
            run.out(),
            run.err().replaceAll("[\\d.]+ seconds", "some seconds"),
            OrderHook.calls(hooks),
            contents(database))
        .replace(database, "db");
  }

  /** Kills processes during or soon after a random commit. */
  public void killAndResume(int kills) throws IOException, InterruptedException {
    List<String> endless = new ArrayList<>(script);
    endless.add(FAILING);
    for (int kill = 0; kill < kills; kill++) {
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Duser.home=" + folder));
      command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
      command.addAll(resuming(endless));
      Path log = folder.resolve("child.log");
      Set<Path> before = marks();
      Process child =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      try {
        int commits =
            before.size() + 1 + random.nextInt(Math.max(1, 2 * script.size() / (kills + 1)));
        for (Set<Path> seen = new HashSet<>(before);
            child.isAlive() && seen.size() < commits;
            seen.addAll(marks())) {
          LockSupport.parkNanos(500_000);
        }
        LockSupport.parkNanos(1000L * random.nextInt(LONGEST_DELAY_MICROS));
      } finally {
        child.destroyForcibly().waitFor();
      }
      history.append("\nkilled after:\n").append(Files.readString(log));
    }
    finishAndCompare();
  }

  private void finishAndCompare() throws IOException {
    succeed(resuming(script));
    Path whole = Files.writeString(folder.resolve("whole.hql"), text(script));
    succeed(
        arguments(
            "-f",
            whole.toString(),
            "--hivevar",
            "db=whole" + seed,
            "--hiveconf",
            "hive.exec.parallel=false"));
    assertEquals(history.toString(), contents("whole" + seed), contents("broken" + seed));
    assertEquals(history.toString(), Set.of(), marks());
  }

  private List<String> resuming(List<String> statements) throws IOException {
    Path file = Files.writeString(folder.resolve("broken.hql"), text(statements));
    return arguments("--resume", "-f", file.toString(), "--hivevar", "db=broken" + seed);
  }

  /** Each table's columns and rows. */
  private String contents(String database) {
    StringBuilder queries = new StringBuilder();
    for (String table :
        succeed(arguments("--database", database, "-e", "SHOW TABLES")).lines().toList()) {
      queries.append("SELECT '%1$s'; DESCRIBE %1$s;".formatted(table));
      if (table.startsWith("t")) {
        queries.append("SELECT * FROM %s ORDER BY id, v, p;".formatted(table));
      }
    }
    return succeed(arguments("--database", database, "-e", queries.toString()));
  }

  private String succeed(List<String> arguments) {
    InProcessCommand run = InProcessCommand.run(arguments);
    history.append(run.err());
    assertEquals(history.toString(), 0, run.status());
    return run.out();
  }

  private List<String> arguments(String... own) {
    return Stream.of(flags, List.of("-S"), List.of(own)).flatMap(List::stream).toList();
  }

  /** One comes and goes with each commit. */
  private Set<Path> marks() throws IOException {
    Path runs = folder.resolve("catalog/runs");
    if (!Files.exists(runs)) {
      return Set.of();
    }
    try (Stream<Path> files = Files.list(runs)) {
      return Set.copyOf(files.filter(file -> file.toString().endsWith("-pending")).toList());
    }
  }

  private static String text(List<String> statements) {
    return String.join(";\n", statements) + ";\n";
  }
}
