package dev.skep.qtests.cluster;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.qtests.Installation;
import dev.skep.qtests.Installation.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.Timeout;

/** Runs {@code bin/skep} against a {@link SecuredCluster}. */
public class KerberosTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();
  @Rule public final Timeout timeout = Timeout.seconds(900);

  private static Path site;
  private static Process cluster;
  private static String secondFileSystem;
  private static Installation skep;

  @BeforeClass
  public static void start() throws IOException {
    site = FOLDER.newFolder().toPath();
    cluster =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                SecuredCluster.class.getName(),
                site.toString())
            .redirectErrorStream(true)
            .start();
    skep = new Installation(FOLDER.newFolder().toPath());
    StringBuilder printed = new StringBuilder();
    secondFileSystem =
        cluster
            .inputReader(StandardCharsets.UTF_8)
            .lines()
            .peek(line -> printed.append(line).append('\n'))
            .filter(line -> line.startsWith("ready "))
            .findFirst()
            .orElseThrow(() -> new AssertionError(printed))
            .substring("ready ".length());
  }

  @AfterClass
  public static void stop() throws IOException, InterruptedException {
    cluster.getOutputStream().close();
    cluster.waitFor();
  }

  /**
   * On Tez and on MapReduce. The jobs have no shuffle, which Hadoop secures only with its native
   * library.
   */
  @Test
  public void aJobHasTokensForEveryFileSystemThatItTouches() throws Exception {
    Run run =
        skep.run(
            withTicket(
                ("CREATE TABLE far (n INT) LOCATION '" + secondFileSystem + "/far';")
                    + "INSERT INTO far VALUES (1), (2); SET hive.exec.mode.local.auto=false;"
                    + "CREATE TABLE near AS SELECT n * 10 AS n, current_user() AS who FROM far;"
                    + "SET hive.execution.engine=mr; INSERT INTO near SELECT n, current_user() FROM far;"
                    + "SET hive.exec.mode.local.auto=true; SELECT * FROM near ORDER BY n"));
    assertEquals(
        run.messages(), List.of("1\talice", "2\talice", "10\talice", "20\talice"), run.rows());
    assertEquals(
        run.messages(),
        2,
        run.messages().lines().filter(line -> line.startsWith("Starting job")).count());
  }

  @Test
  public void aKeytabLoginOutlivesItsTicket() throws Exception {
    Path brief = site.resolve("brief.conf");
    Files.writeString(
        brief,
        Files.readString(site.resolve("krb5.conf"))
            .replace("[libdefaults]", "[libdefaults]\nticket_lifetime = 4"));
    String owner = "dfs -stat %u /alice;";
    ProcessBuilder command =
        withKeytab(SecuredCluster.CLIENT, "dfs -mkdir /alice;" + owner + "!sleep 5;" + owner);
    command.environment().put("KRB5_CONFIG", "/nowhere:" + brief);
    command.command().addAll(List.of("--hiveconf", "hadoop.kerberos.min.seconds.before.relogin=1"));
    command.command().addAll(List.of("--hiveconf", "ipc.client.connection.maxidletime=100"));
    command.command().addAll(List.of("--hiveconf", "hive.root.logger=DEBUG,console"));
    Run run = skep.run(command);
    assertEquals(run.messages(), List.of("alice", "alice"), run.rows());
    assertTrue(run.messages().contains("Initiating re-login for " + SecuredCluster.CLIENT));
  }

  @Test
  public void saysThatKrb5ConfIsMissing() throws Exception {
    ProcessBuilder command = withTicket("SHOW TABLES");
    command.environment().put("KRB5_CONFIG", "/nowhere");
    assertRefused("cannot read /nowhere, which KRB5_CONFIG names", command);
    command.environment().merge("SKEP_OPTS", " -Djava.security.krb5.conf=/gone", String::concat);
    assertRefused("cannot read /gone; set KRB5_CONFIG", command);
  }

  @Test
  public void saysThatThereIsNoTicket() throws Exception {
    ProcessBuilder command = withTicket("SHOW TABLES");
    command.environment().put("KRB5CCNAME", "/nowhere");
    assertRefused("there is no valid ticket in /nowhere; run kinit", command);
  }

  @Test
  public void saysThatTheKeytabIsAnothers() throws Exception {
    assertRefused("the keytab has no key for that principal", withKeytab("bob", "SHOW TABLES"));
  }

  private static void assertRefused(String reason, ProcessBuilder command) throws Exception {
    Run run = skep.run(command);
    assertNotEquals(0, run.exitCode());
    assertTrue(run.messages(), run.messages().contains(reason));
  }

  private static ProcessBuilder withKeytab(String principal, String statements) {
    ProcessBuilder command = withTicket(statements);
    command.environment().remove("KRB5CCNAME");
    command
        .command()
        .addAll(
            List.of(
                "--hiveconf",
                "skep.kerberos.principal=" + principal,
                "--hiveconf",
                "skep.kerberos.keytab=" + site.resolve("alice.keytab")));
    return command;
  }

  private static ProcessBuilder withTicket(String statements) {
    ProcessBuilder command =
        skep.command(
            "--hiveconf",
            "hive.metastore.warehouse.dir=/warehouse",
            "--hiveconf",
            "skep.cluster.java.home=" + System.getProperty("java.home"),
            "-e",
            statements);
    command.environment().put("HADOOP_CONF_DIR", site.resolve("conf").toString());
    command.environment().put("KRB5_CONFIG", site.resolve("krb5.conf").toString());
    command.environment().put("KRB5CCNAME", "FILE:" + site.resolve("alice.ccache"));
    return command;
  }
}
