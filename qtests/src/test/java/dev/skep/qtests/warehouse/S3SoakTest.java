package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import dev.skep.qtests.Installation;
import dev.skep.qtests.Installation.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Runs {@code bin/skep} against a real S3 server. Several processes insert into one table, and are
 * killed at random moments. Runs only with {@code -Dskep.weed=PROGRAM}.
 */
public class S3SoakTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final int KILLS = Integer.getInteger("skep.soak.kills", 100);
  private static final int WRITERS = Integer.getInteger("skep.soak.writers", 8);
  private static final int ROWS_IN_BATCH = 30;
  private static final int BATCHES_IN_SCRIPT = 5000;
  private static final int MOST_MILLIS = 1500;

  private static SeaweedServer server;
  private static Installation skep;

  private final Random random = new Random(Integer.getInteger("skep.soak.seed", 0));

  /** A process that prints the number of each batch once it is committed. */
  private record Writer(int id, Process process, Path output, Path errors) {
    int reported() throws IOException {
      return (int) Files.readString(output).chars().filter(c -> c == '\n').count();
    }

    void checkAlive() throws IOException {
      assertTrue(Files.readString(errors), process.isAlive());
    }
  }

  @BeforeClass
  public static void start() throws IOException, InterruptedException {
    assumeTrue(System.getProperty(SeaweedServer.PROGRAM) != null);
    skep = new Installation(FOLDER.newFolder().toPath());
    server = new SeaweedServer(FOLDER.newFolder().toPath());
  }

  @AfterClass
  public static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  public void quickstart() throws Exception {
    Path examples = Path.of("../examples").toAbsolutePath();
    Files.createSymbolicLink(skep.root().resolve("examples"), examples);
    List<String> rows = rows("-f", examples.resolve("quickstart.hql").toString());
    assertTrue(rows.toString(), rows.contains("IE\t3\t2\t514.50"));
  }

  /**
   * Now and then a partition is written again, so that kills also hit the deletion of old files.
   */
  @Test
  public void plain() throws Exception {
    soak(
        "plain",
        "STORED AS PARQUET",
        "INSERT OVERWRITE TABLE plain SELECT * FROM plain WHERE part < 2;");
  }

  @Test
  public void transactional() throws Exception {
    soak(
        "acid",
        "STORED AS ORC TBLPROPERTIES ('transactional' = 'true')",
        "ALTER TABLE acid PARTITION (part = 0) COMPACT 'major' AND WAIT;");
  }

  @Test
  public void iceberg() throws Exception {
    soak("ice", "STORED BY ICEBERG", "");
  }

  private void soak(String table, String storage, String upkeep) throws Exception {
    rows(
        "-e",
        "CREATE TABLE "
            + table
            + " (writer int, batch int, n int) PARTITIONED BY (part int) "
            + storage);
    List<Writer> all = new ArrayList<>();
    try {
      while (all.size() < WRITERS) {
        all.add(startWriter(all.size(), table, upkeep));
      }
      List<Writer> living = new ArrayList<>(all);
      for (int kill = 0; kill < KILLS; kill++) {
        Writer victim = victimAmong(living);
        victim.process().destroyForcibly().waitFor();
        all.add(startWriter(all.size(), table, upkeep));
        living.set(living.indexOf(victim), all.get(all.size() - 1));
      }
      for (Writer writer : living) {
        writer.checkAlive();
      }
    } finally {
      all.forEach(writer -> writer.process().destroyForcibly().onExit().join());
    }
    check(table, all);
  }

  /** One that has got past its start. */
  private Writer victimAmong(List<Writer> living) throws Exception {
    while (true) {
      Thread.sleep(random.nextInt(MOST_MILLIS));
      Writer writer = living.get(random.nextInt(living.size()));
      writer.checkAlive();
      if (writer.reported() > 0) {
        return writer;
      }
    }
  }

  /** Each reported batch is there once, and at most the one after it, whole. */
  private static void check(String table, List<Writer> writers) throws Exception {
    List<String> found =
        rows(
            "-e",
            "SELECT writer, batch, count(*), count(DISTINCT n) FROM "
                + table
                + " GROUP BY writer, batch ORDER BY writer, batch");
    List<String> expected = new ArrayList<>();
    int recoveries = 0;
    for (Writer writer : writers) {
      int reported = writer.reported();
      for (int batch = 0; batch <= reported; batch++) {
        String whole = writer.id() + "\t" + batch + "\t" + ROWS_IN_BATCH + "\t" + ROWS_IN_BATCH;
        if (batch < reported || found.contains(whole)) {
          expected.add(whole);
        }
      }
      recoveries +=
          (int)
              Files.readString(writer.errors())
                  .lines()
                  .filter(line -> line.contains("was recovered"))
                  .count();
    }
    assertEquals(expected, found);
    System.out.printf(
        "%s: %d kills, %d batches, %d commits recovered%n", table, KILLS, found.size(), recoveries);
  }

  private Writer startWriter(int id, String table, String upkeep) throws IOException {
    StringBuilder script = new StringBuilder();
    for (int batch = 0; batch < BATCHES_IN_SCRIPT; batch++) {
      script.append(
          """
          INSERT INTO %s SELECT %d, %d, n, n %% 3 FROM (SELECT posexplode(split(space(%d), ' ')) AS (n, x)) s;
          SELECT %3$d; %s
          """
              .formatted(
                  table, id, batch, ROWS_IN_BATCH - 1, random.nextInt(8) == 0 ? upkeep : ""));
    }
    Path folder = FOLDER.newFolder().toPath();
    Path output = folder.resolve("output");
    Path errors = folder.resolve("errors");
    ProcessBuilder command =
        command("-f", Files.writeString(folder.resolve("script"), script).toString());
    return new Writer(
        id,
        command.redirectOutput(output.toFile()).redirectError(errors.toFile()).start(),
        output,
        errors);
  }

  private static List<String> rows(String... arguments) throws Exception {
    Run run = skep.run(command(arguments));
    assertEquals(run.messages(), 0, run.exitCode());
    return run.rows();
  }

  private static ProcessBuilder command(String... arguments) {
    ProcessBuilder command = skep.command(arguments);
    command
        .command()
        .addAll(
            List.of(
                "-S",
                "--hiveconf",
                "hive.metastore.warehouse.dir=" + SeaweedServer.BUCKET + "/warehouse"));
    command.environment().put("SKEP_HEAP", "384m");
    return server.connect(command);
  }
}
