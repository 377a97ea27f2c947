package dev.skep.hive.metastore;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.minikdc.MiniKdc;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A Metastore behind Kerberos and TLS. A process logs in once, so each client is a process. */
public class SecuredMetastoreTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String PASSWORD = "for-the-test";

  private record Result(int status, String output) {}

  private static Path folder;
  private static MiniKdc kdc;
  private static MetastoreServer server;

  @BeforeClass
  public static void start() throws Exception {
    folder = FOLDER.getRoot().toPath();
    kdc = new MiniKdc(MiniKdc.createConf(), FOLDER.newFolder());
    kdc.start();
    Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));
    kdc.createPrincipal(folder.resolve("hive.keytab").toFile(), "hive/localhost");
    kdc.createPrincipal(folder.resolve("etl.keytab").toFile(), "etl");
    String keytool = Path.of(MetastoreServer.OWN_JAVA).resolveSibling("keytool").toString();
    Result made =
        execute(
            List.of(
                keytool,
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=localhost",
                "-ext",
                "SAN=dns:localhost",
                "-keystore",
                "keys.p12",
                "-storepass",
                PASSWORD));
    assertEquals(made.output(), 0, made.status());
    server =
        new MetastoreServer(
            folder,
            Map.of(
                "hadoop.security.authentication", "kerberos",
                "hadoop.rpc.protection", "privacy",
                "hadoop.proxyuser.etl.users", "ann,bob",
                "hadoop.proxyuser.etl.hosts", "*",
                "metastore.sasl.enabled", "true",
                "metastore.kerberos.principal", "hive/localhost@" + kdc.getRealm(),
                "metastore.kerberos.keytab.file", folder.resolve("hive.keytab").toString(),
                "metastore.use.SSL", "true",
                "metastore.keystore.path", folder.resolve("keys.p12").toString(),
                "metastore.keystore.password", PASSWORD));
  }

  @AfterClass
  public static void stop() {
    server.close();
    kdc.stop();
  }

  @Test
  public void aUserWithAKeytabWritesAndReadsAcrossNewConnections() throws Exception {
    Result result =
        skep(
            "CREATE TABLE t (a INT) PARTITIONED BY (p INT); INSERT OVERWRITE TABLE t SELECT 41, 1;"
                + " SET metastore.client.socket.lifetime=1s; SELECT a + p FROM t; DESCRIBE FORMATTED t",
            "skep.kerberos.principal=etl",
            "skep.kerberos.keytab=" + folder.resolve("etl.keytab"));
    assertEquals(result.output(), 0, result.status());
    assertTrue(result.output(), result.output().startsWith("42\n"));
    assertTrue(result.output(), result.output().matches("(?s).*Owner: *\tetl *\t.*"));
  }

  @Test
  public void withoutATicketTheMessageSaysSo() throws Exception {
    Result result = skep("SHOW TABLES");
    assertNotEquals(0, result.status());
    assertTrue(result.output(), result.output().contains("kinit"));
    assertFalse(result.output(), result.output().contains("internal error"));
  }

  @Test
  public void aServerActsForTheUsersThatTheMetastoresRulesName() throws Exception {
    Result result =
        java(
            ActingServer.class.getName(),
            "CREATE DATABASE IF NOT EXISTS own WITH DBPROPERTIES ('locked' = 'ann'); USE own; SELECT current_user()",
            "skep.kerberos.principal=etl",
            "skep.kerberos.keytab=" + folder.resolve("etl.keytab"));
    assertTrue(
        result.output(),
        result
            .output()
            .matches(
                "(?s).*ann: \\[ann].*bob: .*Permission denied.*cy: .*not allowed to impersonate cy.*"));
  }

  /** Takes the command line's arguments, and runs the script for each of three users. */
  public static final class ActingServer {
    public static void main(String[] arguments) {
      Settings settings = Settings.EMPTY;
      for (int i = 4; i < arguments.length; i += 2) {
        settings = settings.with(arguments[i].split("=", 2)[0], arguments[i].split("=", 2)[1]);
      }
      for (String user : List.of("ann", "bob", "cy")) {
        try {
          System.out.println(user + ": " + Scripts.runFor(user, arguments[2], settings));
        } catch (SkepException e) {
          System.out.println(user + ": " + e.detail());
        }
      }
    }
  }

  private static Result skep(String script, String... more)
      throws IOException, InterruptedException {
    return java("dev.skep.cli.Main", script, more);
  }

  private static Result java(String mainClass, String script, String... more)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                MetastoreServer.OWN_JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-cp",
                MetastoreServer.OWN_CLASS_PATH,
                mainClass,
                "-S",
                "-e",
                script));
    List<String> settings =
        new ArrayList<>(
            List.of(
                "metastore.thrift.uris=thrift://localhost:" + server.port(),
                "hadoop.security.authentication=kerberos",
                "hadoop.rpc.protection=privacy",
                "hive.metastore.sasl.enabled=true",
                "hive.metastore.kerberos.principal=hive/_HOST@" + kdc.getRealm(),
                "hive.metastore.use.SSL=true",
                "hive.metastore.truststore.path=" + folder.resolve("keys.p12"),
                "hive.metastore.truststore.password=" + PASSWORD));
    settings.addAll(List.of(more));
    settings.forEach(setting -> command.addAll(List.of("--hiveconf", setting)));
    return execute(command);
  }

  private static Result execute(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(HADOOP|HIVE|METASTORE|SKEP)_.*"));
    builder.environment().put("KRB5_CONFIG", folder.resolve("krb5.conf").toString());
    builder.environment().put("KRB5CCNAME", folder.resolve("no-tickets").toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Result(process.waitFor(), output);
  }
}
