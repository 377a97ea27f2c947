package dev.skep.server.login;

import static dev.skep.server.Logins.assertDoesNotStart;
import static dev.skep.server.Logins.assertRefused;
import static dev.skep.server.Logins.userOf;
import static org.junit.Assert.assertEquals;

import com.sun.security.auth.module.Krb5LoginModule;
import dev.skep.server.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import javax.security.auth.Subject;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.authentication.util.KerberosName;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Logins with the tickets of a real KDC. */
public class KerberosLoginTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String SERVICE =
      ";kerberosAuthType=fromSubject;principal=hive/localhost@EXAMPLE.COM";
  private static final String KEYTAB = "hive.server2.authentication.kerberos.keytab=";
  private static final String PRINCIPAL = "hive.server2.authentication.kerberos.principal=";

  private static Path folder;
  private static MiniKdc kdc;
  private static Subject ann;
  private static Subject hue;

  @BeforeClass
  public static void start() throws Exception {
    folder = FOLDER.getRoot().toPath();
    Properties configuration = MiniKdc.createConf();
    configuration.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
    kdc = new MiniKdc(configuration, FOLDER.newFolder());
    kdc.start();
    kdc.createPrincipal(folder.resolve("hive.keytab").toFile(), "hive/localhost");
    kdc.createPrincipal(
        folder.resolve("others.keytab").toFile(), "ann", "hue/localhost", "hive/other");
    ann = kinit("ann");
    hue = kinit("hue/localhost");
  }

  /** Hadoop keeps the rules for the whole JVM. */
  @AfterClass
  public static void stop() {
    kdc.stop();
    KerberosName.setRules("RULE:[1:$1] RULE:[2:$1]");
  }

  @Test
  public void aTicketGivesItsShortNameWhateverTheClientClaims() throws SQLException {
    try (TestServer server = server()) {
      assertEquals("ann", userWith(ann, server, SERVICE));
      assertEquals("hue", userWith(hue, server, SERVICE));
    }
  }

  @Test
  public void nothingButATicketForThisServerIsTaken() {
    try (TestServer server = server()) {
      assertRefused("only Kerberos tickets", () -> userOf(server, "", "ann", "any"));
      assertRefused("needs a login", () -> userOf(server, ";auth=noSasl", "ann", ""));
      assertRefused("GSS initiate failed", () -> userWith(new Subject(), server, SERVICE));
      assertRefused(
          "Peer indicated failure",
          () -> userWith(ann, server, SERVICE.replace("localhost", "other")));
    }
  }

  @Test
  public void hadoopsRulesNameAPrincipalOrKeepItOut() throws SQLException {
    try (TestServer server = server("hadoop.security.auth_to_local=RULE:[2:$1-$2]")) {
      assertEquals("hue-localhost", userWith(hue, server, SERVICE));
      assertRefused("has no rule for ann@EXAMPLE.COM", () -> userWith(ann, server, SERVICE));
    }
  }

  @Test
  public void messagesAreEncryptedIfTheServerAsks() throws SQLException {
    try (TestServer server = server("hive.server2.thrift.sasl.qop=auth-conf")) {
      assertEquals("ann", userWith(ann, server, SERVICE + ";saslQop=auth-conf"));
      assertRefused("No common protection", () -> userWith(ann, server, SERVICE + ";saslQop=auth"));
    }
  }

  @Test
  public void ticketsAndPasswordsMayBothBeTaken() throws Exception {
    Path file = folder.resolve("password");
    try (TestServer server =
        server(
            "hive.server2.authentication=KERBEROS,PASSWORD", "skep.server.password.file=" + file)) {
      assertEquals("ann", userWith(ann, server, SERVICE));
      assertEquals("bob", userOf(server, "", "bob", Files.readString(file).strip()));
      assertRefused("wrong user name or password", () -> userOf(server, "", "bob", "guess"));
    }
  }

  @Test
  public void aKeytabThatCannotServeStopsTheStart() {
    assertDoesNotStart("expected a keytab", folder, settings(KEYTAB + folder.resolve("none")));
    assertDoesNotStart("no key for hive/other@", folder, settings(PRINCIPAL + "hive/other"));
    assertDoesNotStart("SERVICE/HOST@REALM", folder, settings(PRINCIPAL));
  }

  private static String userWith(Subject tickets, TestServer server, String options)
      throws SQLException {
    try {
      return Subject.doAs(
          tickets, (PrivilegedExceptionAction<String>) () -> userOf(server, options, "root", ""));
    } catch (PrivilegedActionException e) {
      throw (SQLException) e.getException();
    }
  }

  private static TestServer server(String... more) {
    return new TestServer(folder, settings(more));
  }

  private static String[] settings(String... more) {
    return Stream.concat(
            Stream.of(
                "hive.server2.authentication=KERBEROS",
                PRINCIPAL + "hive/localhost@EXAMPLE.COM",
                KEYTAB + folder.resolve("hive.keytab")),
            Stream.of(more))
        .toArray(String[]::new);
  }

  private static Subject kinit(String principal) throws LoginException {
    Subject subject = new Subject();
    Krb5LoginModule module = new Krb5LoginModule();
    module.initialize(
        subject,
        null,
        new HashMap<>(),
        Map.of(
            "principal", principal,
            "keyTab", folder.resolve("others.keytab").toString(),
            "useKeyTab", "true",
            "doNotPrompt", "true",
            "refreshKrb5Config", "true"));
    module.login();
    module.commit();
    return subject;
  }
}
