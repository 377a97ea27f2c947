package dev.skep.qtests.cluster;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.qtests.Installation;
import dev.skep.qtests.Installation.Run;
import dev.skep.qtests.UsersJar;
import dev.skep.qtests.VaultJar;
import dev.skep.qtests.warehouse.SeaweedServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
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
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/**
 * Runs Skep as a user would, in a process of its own, against HDFS and real containers, on each
 * engine.
 */
@RunWith(Parameterized.class)
public class ClusterTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final long TIMEOUT_MILLIS = 900_000;
  private static final Path RESOURCES = Path.of("src/test/resources/cluster").toAbsolutePath();
  private static final Pattern APPLICATION = Pattern.compile("application_\\d+_\\d+");
  private static final String STAGING = "yarn.app.mapreduce.am.staging-dir";
  private static final String ON_YARN = "SET hive.exec.mode.local.auto=false; ";

  /**
   * Of jobs.hql on MapReduce: one for the joins and the aggregate, two for the total sort, one for
   * the script.
   */
  private static final int JOBS = 4;

  /** Adds the slow cases whose code others run too. */
  private static final boolean ALL = Boolean.getBoolean("skep.cluster.all");

  private static MiniCluster cluster;
  private static Installation skep;
  private static Settings settings;
  private static YarnClient yarn;

  private final String engine;
  private final boolean tez;

  public ClusterTest(String engine) {
    this.engine = engine;
    this.tez = engine.equals("tez");
  }

  @Parameterized.Parameters(name = "{0}")
  public static List<String> engines() {
    return List.of("tez", "mr");
  }

  @BeforeClass
  public static void start() throws IOException {
    cluster = new MiniCluster(FOLDER.newFolder().toPath());
    skep = new Installation(FOLDER.newFolder().toPath());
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
    UsersJar.buildIn(Files.createDirectories(temporary()));
    String script = RESOURCES.resolve("jobs.hql").toString();
    Run local = run(false, "-f", script);
    Run distributed = run(true, "-f", script);
    assertEquals(local.messages(), 0, local.exitCode());
    assertEquals(distributed.messages(), 0, distributed.exitCode());
    List<String> golden = Files.readAllLines(RESOURCES.resolve("jobs.head"));
    assertEquals(golden, distributed.rows().subList(0, golden.size()));
    assertEquals(local.rows(), distributed.rows());
    assertEquals(
        distributed.messages(), tez ? 1 : JOBS, applications(distributed.messages()).size());
    assertEquals(2, files(warehouse() + "/ranked").size());
    List<String> archives = files(scratch() + "/jars");
    for (String kind : List.of("java-", "hive-")) {
      assertEquals(kind, 1, archives.stream().filter(name -> name.startsWith(kind)).count());
    }
    // Skep's own jars are packed once for each engine that has run.
    long own = archives.stream().filter(name -> name.startsWith("skep-")).count();
    assertTrue(archives.toString(), own >= 1 && own <= engines().size());
    assertScratchIsClear();
  }

  @Test(timeout = TIMEOUT_MILLIS)
  public void aMergeSurvivesTheLossOfEachTasksFirstAttempt() throws Exception {
    assumeTrue(ALL);
    mergeWithLostAttempts("plain", "", "");
  }

  @Test(timeout = TIMEOUT_MILLIS)
  public void aRetriedTaskWritesNoSecondDelta() throws Exception {
    mergeWithLostAttempts("acid", "TRANSACTIONAL", "");
  }

  @Test(timeout = TIMEOUT_MILLIS)
  public void aSnapshotListsNoFileOfALostAttempt() throws Exception {
    assumeTrue(tez || ALL);
    mergeWithLostAttempts("ice", "", "STORED BY ICEBERG");
  }

  private void mergeWithLostAttempts(String database, String kind, String handler)
      throws Exception {
    Run run =
        run(
            true,
            "--hivevar",
            "database=" + database,
            "--hivevar",
            "kind=" + kind,
            "--hivevar",
            "handler=" + handler,
            "-e",
            """
            CREATE DATABASE ${database}; USE ${database};
            CREATE ${kind} TABLE stock PARTITIONED BY (shelf) ${handler} STORED AS ORC AS
            SELECT pos AS id, 0 AS n, pos % 4 AS shelf FROM (SELECT posexplode(split(space(1009), ' '))) s;
            DELETE FROM stock WHERE id >= 1000;
            SET hive.exec.mode.local.auto=false; SET mapreduce.job.reduces=2; SET skep.test.retry=true;
            MERGE INTO stock t USING (SELECT id + 900 AS id FROM stock) s ON t.id = s.id
            WHEN MATCHED AND t.id < 930 THEN DELETE
            WHEN MATCHED THEN UPDATE SET n = n + 1
            WHEN NOT MATCHED THEN INSERT VALUES (s.id, 2, 5);
            RESET hive.exec.mode.local.auto mapreduce.job.reduces skep.test.retry;
            SELECT n, count(*), min(id), max(id) FROM stock GROUP BY n ORDER BY n""");
    assertEquals(
        run.messages(),
        List.of("0\t900\t0\t899", "1\t70\t930\t999", "2\t900\t1000\t1899"),
        run.rows());
    assertFalse(applications(run.messages()).isEmpty());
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
    assertEquals(tez ? "nightly" : "nightly (job 1)", report.getName());
    assertEquals(Set.of("etl"), report.getApplicationTags());
    assertEquals(List.of(), files(warehouse() + "/strict"));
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
      ApplicationReport report = applications(started).get(0);
      assertEquals(FinalApplicationStatus.KILLED, report.getFinalApplicationStatus());
    }
    assertScratchIsClear();
  }

  @Test(timeout = TIMEOUT_MILLIS)
  public void aSessionEndsByItselfWhenItsClientIsGone() throws Exception {
    assumeTrue(tez);
    String script =
        ON_YARN
            + "SET tez.am.client.heartbeat.timeout.secs=10; SET hive.exec.scratchdir=/tmp/abandoned;"
            + "CREATE TABLE orphan AS SELECT TRANSFORM (1) USING 'sleep 600' AS x";
    Process client = command(true, "-e", script).redirectErrorStream(true).start();
    try (BufferedReader output = client.inputReader(StandardCharsets.UTF_8)) {
      String printed =
          output
              .lines()
              .takeWhile(line -> !line.equals("Map 1: 0(+1)/1"))
              .collect(Collectors.joining("\n"));
      client.destroyForcibly().waitFor();
      while (applications(printed).get(0).getFinalApplicationStatus()
          == FinalApplicationStatus.UNDEFINED) {
        Thread.sleep(100);
      }
      assertTrue(applications(printed).get(0).getDiagnostics().contains("heartbeat"));
    }
  }

  @Test(timeout = TIMEOUT_MILLIS)
  public void aDeadContainerIsExplainedFromItsLog() throws Exception {
    String job = "CREATE TABLE dead AS SELECT explode(array(1, 2)) AS n;";
    Run run =
        run(
            true,
            "--force",
            "-e",
            ON_YARN
                + "SET mapreduce.am.max-attempts=1; SET mapreduce.map.maxattempts=1;"
                + ("SET skep.cluster.java.home=/nowhere;" + job + "RESET skep.cluster.java.home;")
                + ("SET mapreduce.map.java.opts=-Xmx1k;" + job)
                + ("SET mapreduce.map.speculative=true; SET yarn.app.mapreduce.am.job.speculator.class=no.Such;"
                    + "SET tez.history.logging.service.class=org.apache.tez.dag.history.logging.impl.no.Such;"
                    + job));
    for (String reason :
        List.of("set skep.cluster.java.home", "Too small maximum heap", "no.Such")) {
      assertTrue(run.messages(), run.messages().contains(reason));
    }
    assertFalse(run.messages(), run.messages().contains("\tat "));
    assertScratchIsClear();
  }

  /** With the options and variables of a site that runs Java 8. */
  @Test(timeout = TIMEOUT_MILLIS)
  public void tasksGetAnAddedFileSystemAndItsSecretButNoFileDoes() throws Exception {
    Path vault = FOLDER.newFolder().toPath();
    Files.writeString(vault.resolve("rows"), "1\n2\n");
    Path site = FOLDER.newFolder().toPath();
    Configuration configuration = new Configuration(false);
    cluster.clientSettings().forEach(configuration::set);
    configuration.set("fs.vault.secret.key", VaultJar.KEY);
    configuration.set("mapred.child.env", "JAVA_HOME=/usr/java/8,COLOUR=green");
    configuration.set("yarn.app.mapreduce.am.admin.user.env", "JAVA_HOME=/usr/java/8");
    configuration.set(
        "mapreduce.admin.map.child.java.opts",
        "-XX:+UseConcMarkSweepGC -XX:+PrintGCDateStamps -Djava.ext.dirs=/opt/ext");
    try (OutputStream out = Files.newOutputStream(site.resolve("core-site.xml"))) {
      configuration.writeXml(out);
    }
    Path script =
        Files.writeString(
            FOLDER.newFolder().toPath().resolve("spy.sh"),
            "while read n; do echo $n $COLOUR $({ env; cat job.xml skep-plan tez-conf.pb; } 2>/dev/null | grep -ac hush); done");
    ProcessBuilder command =
        command(
            true,
            "--hiveconf",
            "javax.jdo.option.ConnectionPassword=hush-jdo",
            "--hiveconf",
            "hive.conf.hidden.list=acme.",
            "-e",
            ("CREATE EXTERNAL TABLE locked (n INT) LOCATION 'vault://" + vault + "';")
                + ("ADD FILE " + script + "; SET acme.pin=hush-acme;" + ON_YARN)
                + "CREATE TABLE seen AS SELECT TRANSFORM (n) USING 'sh spy.sh' AS line FROM locked;"
                + "SET hive.exec.mode.local.auto=true; SELECT * FROM seen");
    command.environment().put("HADOOP_CONF_DIR", site.toString());
    Path jar = VaultJar.buildIn(FOLDER.newFolder().toPath());
    command.environment().put("HADOOP_CLASSPATH", site + "::" + jar.resolveSibling("*"));
    Run run = skep.run(command);
    assertEquals(run.messages(), List.of("1 green 0", "2 green 0"), run.rows());
    if (tez) {
      return;
    }
    List<String> history = configurationsInHistory(applications(run.messages()).get(0));
    assertFalse(history.isEmpty());
    history.forEach(text -> assertFalse(text.contains("hush")));
  }

  /** Runs only with {@code -Dskep.weed=PROGRAM}, after {@code bin/install-s3}. */
  @Test(timeout = TIMEOUT_MILLIS)
  public void tasksReadAndWriteS3() throws Exception {
    assumeTrue(System.getProperty(SeaweedServer.PROGRAM) != null);
    try (SeaweedServer s3 = new SeaweedServer(FOLDER.newFolder().toPath())) {
      String script =
          """
          SET mapred.child.env=AWS_EC2_METADATA_DISABLED=true;
          SET yarn.app.mapreduce.am.env=AWS_EC2_METADATA_DISABLED=true;
          CREATE TABLE s3_in STORED AS PARQUET LOCATION '%1$s/in' AS SELECT explode(array(1, 2, 2)) AS n;
          CREATE TABLE s3_out (total bigint) PARTITIONED BY (n int) STORED AS ORC LOCATION '%1$s/out';
          %2$s INSERT OVERWRITE TABLE s3_out SELECT sum(n), n FROM s3_in GROUP BY n;
          SET hive.exec.mode.local.auto=true; SELECT n, total FROM s3_out ORDER BY n"""
              .formatted(SeaweedServer.BUCKET, ON_YARN);
      Run run = skep.run(s3.connect(command(true, "-e", script)));
      assertEquals(run.messages(), List.of("1\t1", "2\t4"), run.rows());
      assertFalse(applications(run.messages()).isEmpty());
    }
  }

  private static List<String> configurationsInHistory(ApplicationReport application) {
    String name = application.getApplicationId().toString().replace("application", "job");
    String root = Locations.qualify(settings.get(STAGING), settings);
    Volume volume = Volume.of(root, settings);
    return volume.dataFiles(root).stream()
        .filter(file -> file.name().equals(name + "_conf.xml"))
        .map(file -> new String(volume.readAll(file.path()), StandardCharsets.UTF_8))
        .toList();
  }

  private Run run(boolean onCluster, String... flags) throws IOException, InterruptedException {
    return skep.run(command(onCluster, flags));
  }

  private ProcessBuilder command(boolean onCluster, String... flags) {
    String stored =
        onCluster
            ? settings.get("fs.defaultFS") + "/tmp/" + engine
            : "file://" + temporary() + "/stored";
    ProcessBuilder command =
        skep.command(
            "--hivevar",
            "tmp=" + temporary(),
            "--hiveconf",
            "hive.execution.engine=" + engine,
            "--hivevar",
            "stored=" + stored,
            "--hivevar",
            "resources=" + RESOURCES);
    String warehouse = onCluster ? warehouse() : temporary().resolve("warehouse").toString();
    command.command().addAll(List.of("--hiveconf", "hive.metastore.warehouse.dir=" + warehouse));
    if (onCluster) {
      command.environment().put("HADOOP_CONF_DIR", cluster.configurationFolder().toString());
    }
    command.command().addAll(List.of(flags));
    return command;
  }

  private Path temporary() {
    return FOLDER.getRoot().toPath().resolve(engine);
  }

  private String warehouse() {
    return "/warehouse-" + engine;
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

  /** The master of a job that succeeded removes its staging folder in its own time. */
  private static void assertScratchIsClear() throws IOException, YarnException {
    assertEquals(List.of("jars"), files(scratch()));
    String staging = settings.get(STAGING) + "/" + System.getProperty("user.name") + "/.staging";
    for (String job : files(Locations.qualify(staging, settings))) {
      ApplicationReport report = applications(job.replace("job", "application")).get(0);
      assertEquals(job, FinalApplicationStatus.SUCCEEDED, report.getFinalApplicationStatus());
    }
  }
}
