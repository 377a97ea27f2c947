package dev.skep.qtests.cluster;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.Main;
import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.storage.Volume;
import dev.skep.qtests.UsersJar;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Runs Skep as a user would, in a process of its own, against HDFS and real containers. */
public class ClusterTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final long TIMEOUT_MILLIS = 900_000;
  private static final Path RESOURCES = Path.of("src/test/resources/cluster").toAbsolutePath();
  private static final Pattern APPLICATION = Pattern.compile("application_\\d+_\\d+");
  private static final String ON_YARN = "SET hive.exec.mode.local.auto=false; ";

  private static MiniCluster cluster;
  private static Settings settings;
  private static YarnClient yarn;

  private record Run(int exitCode, List<String> rows, String messages) {}

  @BeforeClass
  public static void start() throws IOException {
    cluster = new MiniCluster(FOLDER.newFolder().toPath());
    settings = new Settings(cluster.clientSettings());
    yarn = YarnClient.createYarnClient();
    yarn.init(HadoopSettings.configuration(settings));
    yarn.start();
  }

  @AfterClass
  public static void stop() {
    yarn.stop();
    cluster.close();
  }

  @Test(timeout = TIMEOUT_MILLIS)
  public void jobsGiveTheRowsOfLocalMode() throws Exception {
    UsersJar.buildIn(FOLDER.getRoot().toPath());
    String script = RESOURCES.resolve("jobs.hql").toString();
    Run local = run(false, "-f", script);
    Run distributed = run(true, "-f", script);
    assertEquals(local.messages(), 0, local.exitCode());
    assertEquals(distributed.messages(), 0, distributed.exitCode());
    List<String> golden = Files.readAllLines(RESOURCES.resolve("jobs.head"));
    assertEquals(golden, distributed.rows().subList(0, golden.size()));
    assertEquals(local.rows(), distributed.rows());
    assertTrue(distributed.messages(), applications(distributed.messages()).size() >= 3);
    assertEquals(2, files("/warehouse/ranked").size());
    assertEquals(2, files(scratch() + "/jars").size());
    assertScratchIsClear();
  }

  @Test(timeout = TIMEOUT_MILLIS)
  public void aTasksOwnErrorEndsTheStatement() throws Exception {
    Run run =
        run(
            true,
            "-e",
            "CREATE TABLE strict (n INT NOT NULL); CREATE TABLE loose AS SELECT CAST(NULL AS INT) n;"
                + ON_YARN
                + "SET mapred.job.name=nightly; SET mapreduce.job.tags=etl;"
                + "INSERT INTO strict SELECT n FROM loose");
    assertEquals(run.messages(), 2, run.exitCode());
    assertTrue(run.messages(), run.messages().contains("NOT NULL"));
    ApplicationReport report = applications(run.messages()).get(0);
    assertEquals("nightly (job 1)", report.getName());
    assertEquals(Set.of("etl"), report.getApplicationTags());
    assertEquals(List.of(), files("/warehouse/strict"));
    assertScratchIsClear();
  }

  @Test(timeout = TIMEOUT_MILLIS)
  public void terminatingTheClientKillsItsJob() throws Exception {
    Process client =
        command(
                true,
                "-e",
                ON_YARN + "CREATE TABLE never AS SELECT TRANSFORM (1) USING 'sleep 600' AS x")
            .redirectErrorStream(true)
            .start();
    try (BufferedReader output = client.inputReader(StandardCharsets.UTF_8)) {
      String started = output.lines().filter(APPLICATION.asPredicate()).findFirst().orElseThrow();
      client.toHandle().destroy();
      assertNotEquals(0, client.waitFor());
      assertEquals(
          FinalApplicationStatus.KILLED, applications(started).get(0).getFinalApplicationStatus());
    }
    assertScratchIsClear();
  }

  private static Run run(boolean onCluster, String... flags)
      throws IOException, InterruptedException {
    File messages = FOLDER.newFile();
    Process process = command(onCluster, flags).redirectError(messages).start();
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      List<String> rows = output.lines().toList();
      return new Run(process.waitFor(), rows, Files.readString(messages.toPath()));
    }
  }

  private static ProcessBuilder command(boolean onCluster, String... flags) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(HiveClasses.JVM_FLAGS);
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Dfile.encoding=UTF-8",
            "-Duser.home=" + FOLDER.getRoot(),
            "-D"
                + HiveClasses.FOLDER_PROPERTY
                + "="
                + System.getProperty(HiveClasses.FOLDER_PROPERTY),
            "-cp",
            classPath(),
            Main.class.getName(),
            "--hivevar",
            "tmp=" + FOLDER.getRoot(),
            "--hivevar",
            "stored="
                + (onCluster
                    ? settings.get("fs.defaultFS") + "/tmp"
                    : "file://" + FOLDER.getRoot() + "/stored"),
            "--hivevar",
            "resources=" + RESOURCES));
    if (onCluster) {
      command.addAll(List.of("--hiveconf", "hive.metastore.warehouse.dir=/warehouse"));
    }
    command.addAll(List.of(flags));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder
        .environment()
        .compute(
            "HADOOP_CONF_DIR",
            (name, old) -> onCluster ? cluster.configurationFolder().toString() : null);
    return builder;
  }

  /** Without the largest jar that only tests need, which would be uploaded too. */
  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !entry.contains("duckdb"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static List<ApplicationReport> applications(String messages)
      throws IOException, YarnException {
    List<ApplicationReport> reports = new ArrayList<>();
    for (String id :
        APPLICATION.matcher(messages).results().map(match -> match.group()).distinct().toList()) {
      reports.add(yarn.getApplicationReport(ApplicationId.fromString(id)));
    }
    return reports;
  }

  private static String scratch() {
    return settings.get(CoreSettings.SCRATCH_DIRECTORY) + "/" + System.getProperty("user.name");
  }

  private static List<String> files(String directory) {
    return Volume.of(directory, settings).list(directory).stream().map(FileEntry::name).toList();
  }

  private static void assertScratchIsClear() {
    assertEquals(List.of("jars"), files(scratch()));
  }
}
