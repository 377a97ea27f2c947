package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** The calls that Airflow, Luigi and DolphinScheduler make, and what each looks for afterwards. */
public class SchedulerTest {
  @Rule public final CommandRule skep = new CommandRule();

  @Before
  public void createTable() {
    skep.sql(
        """
        CREATE DATABASE etl;
        CREATE TABLE etl.events (id INT) PARTITIONED BY (ds STRING);
        ALTER TABLE etl.events ADD PARTITION (ds = '2024-01-01')""");
  }

  @Test
  public void airflowRunsAFileWithItsContext() throws IOException {
    String script =
        skep.file(
            "airflow_hiveop",
            "USE etl;\nINSERT INTO events PARTITION (ds='${hiveconf:airflow.ctx.dag_id}') VALUES (1)\n");
    Result result =
        skep.run(
            "-hiveconf", "airflow.ctx.dag_id=daily",
            "-hiveconf", "airflow.ctx.dag_email=",
            "-hiveconf", "airflow.ctx.execution_date=2024-01-01T00:00:00+00:00",
            "-hiveconf", "mapreduce.job.queuename=etl",
            "-hiveconf", "mapred.job.queue.name=etl",
            "-hiveconf", "tez.queue.name=etl",
            "-hiveconf", "mapred.job.name=Airflow HiveOperator task for host.daily.load",
            "-f", script);
    assertEquals(result.err(), 0, result.status());
    assertEquals("1\tdaily\n", skep.sql("SELECT * FROM etl.events"));
  }

  @Test
  public void airflowInBeelineMode() throws IOException {
    Result result =
        skep.run(
            "-u", "\"jdbc:hive2://localhost:10000/etl;auth=noSasl\"",
            "-n", "airflow",
            "-p", "",
            "-f", skep.file("airflow_hiveop", "SHOW TABLES"));
    assertEquals(result.err(), 0, result.status());
    assertTrue(result.out(), result.out().contains("| events    |"));
  }

  @Test
  public void airflowTestsStatementsWithExplain() {
    skep.sql(
        "explain CREATE TABLE t (a INT); explain INSERT INTO etl.events PARTITION (ds='x') SELECT 1");
    assertEquals("", skep.sql("SHOW TABLES; SELECT * FROM etl.events"));
    assertEquals(17, skep.run("-e", "explain INSERT INTO missing SELECT 1").status());
  }

  @Test
  public void luigiReadsLocationsPartitionsAndSchemas() {
    String described = skep.sql("use etl; describe formatted events PARTITION (`ds`='2024-01-01')");
    assertEquals(
        List.of("file:" + skep.path("warehouse/etl.db/events/ds=2024-01-01")),
        described
            .lines()
            .filter(line -> line.contains("Location:"))
            .map(line -> line.split("\t")[1].strip())
            .toList());
    assertEquals("", skep.sql("use etl; show partitions events partition (`ds`='1999-01-01')"));
    assertEquals("events\n", skep.sql("use etl; show tables like \"events\";"));
    assertEquals(
        List.of("id", "int"),
        Stream.of(skep.sql("use etl; describe events").split("\t"))
            .limit(2)
            .map(String::strip)
            .toList());
    assertTrue(skep.run("-e", "use etl; describe missing").err().contains("Table not found"));
  }

  @Test
  public void dolphinSchedulerFindsTheApplicationEvenWhenSilent() throws Exception {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams =
        new Streams(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(err, true, StandardCharsets.UTF_8),
            false);
    Console.Style silent =
        new Console.Style(
            ResultFormat.HIVE, new Flags().printOptions(), true, false, true, Optional.empty());
    new Console(streams, silent, outcome -> {}).submitted(1, "application_17_0042", "a URL");
    assertTrue(err.toString(StandardCharsets.UTF_8).contains(" application_17_0042,"));
  }

  @Test(timeout = 120_000)
  public void sigtermCancelsTheStatementAndClearsUp() throws Exception {
    Path scratch = skep.path("scratch");
    String script =
        """
        CREATE TABLE n AS SELECT pos FROM (SELECT posexplode(split(space(3000), ' '))) t;
        set skep.test.spill=true;
        INSERT OVERWRITE TABLE etl.events PARTITION (ds='x')
        SELECT a.pos + b.pos + c.pos AS id FROM n a, n b, n c SORT BY id;
        CREATE TABLE not_reached (a INT)""";
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(
        List.of(
            skep.withWarehouse(
                "--hiveconf", "hive.exec.local.scratchdir=" + scratch, "-v", "-e", script)));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      assertTrue(output.lines().anyMatch(line -> line.startsWith("INSERT OVERWRITE")));
      while (process.isAlive() && names(scratch).isEmpty()) {
        Thread.sleep(50);
      }
      process.toHandle().destroy();
      assertEquals(143, process.waitFor());
    } finally {
      process.destroyForcibly();
    }
    assertEquals(List.of(), names(scratch));
    assertEquals("n\nds=2024-01-01\n", skep.sql("SHOW TABLES; SHOW PARTITIONS etl.events"));
  }

  private static List<String> names(Path folder) {
    return List.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]));
  }
}
