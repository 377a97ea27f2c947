package dev.skep.server.transport;

import static dev.skep.server.Logins.assertDoesNotStart;
import static dev.skep.server.Logins.assertRefused;
import static dev.skep.server.Logins.userOf;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.server.TestServer;
import dev.skep.server.Workloads;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Connections under TLS, with a certificate that keytool makes. */
public class TlsTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String SECRET = "for-the-test";

  private static Path folder;
  private static KeyStore trusted;
  private static String tls;

  @BeforeClass
  public static void makeKeys() throws Exception {
    folder = FOLDER.getRoot().toPath();
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
    command.addAll(
        List.of(
            ("-J-XX:TieredStopAtLevel=1 -genkeypair -alias server -keyalg EC -dname CN=localhost"
                    + " -ext SAN=ip:127.0.0.1 -keystore keys.p12 -storepass "
                    + SECRET)
                .split(" ")));
    assertEquals(0, new ProcessBuilder(command).directory(folder.toFile()).start().waitFor());
    KeyStore keys = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), SECRET.toCharArray());
    trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    trusted.setCertificateEntry("server", keys.getCertificate("server"));
    try (OutputStream out = Files.newOutputStream(folder.resolve("trust.jks"))) {
      trusted.store(out, SECRET.toCharArray());
    }
    tls =
        ";ssl=true;sslTrustStore=" + folder.resolve("trust.jks") + ";trustStorePassword=" + SECRET;
  }

  @Test
  public void aClientNeedsTlsAndStillItsPassword() throws Exception {
    try (TestServer server = new TestServer(folder, settings())) {
      String password = Files.readString(folder.resolve("password")).strip();
      assertEquals("ann", userOf(server, tls, "ann", password));
      assertRefused("wrong user name or password", () -> userOf(server, tls, "ann", "guess"));
      assertRefused("add ;ssl=true", () -> userOf(server, "", "ann", password));
      assertRefused("add ;ssl=true", () -> userOf(server, ";auth=noSasl", "ann", password));
      assertRefused("certification path", () -> userOf(server, ";ssl=true", "ann", password));
    }
  }

  @Test
  public void aServerWithoutTlsHangsUpOnAClientWithIt() {
    try (TestServer server = new TestServer(folder, settings("hive.server2.use.SSL=false"))) {
      assertRefused("Could not open client transport", () -> userOf(server, tls, "ann", "any"));
    }
  }

  @Test
  public void onlyTheChosenVersionsAndSuitesAreTaken() throws Exception {
    String suite = "TLS_AES_128_GCM_SHA256";
    try (TestServer server =
        new TestServer(
            folder,
            settings(
                "hive.ssl.protocol.blacklist=SSLv3,TLSv1.2",
                "hive.server2.binary.include.ciphersuites="
                    + suite
                    + ":TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"))) {
      assertEquals(suite, shakeHands(server, "TLSv1.3"));
      assertThrows(SSLException.class, () -> shakeHands(server, "TLSv1.2"));
    }
  }

  @Test
  public void theKeyStoresPasswordMayLieInACredentialProvider() throws Exception {
    Configuration configuration = new Configuration(false);
    String path = "localjceks://file" + folder.resolve("secrets.jceks");
    configuration.set(CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH, path);
    CredentialProvider provider = CredentialProviderFactory.getProviders(configuration).get(0);
    provider.createCredentialEntry("hive.server2.keystore.password", SECRET.toCharArray());
    provider.flush();
    try (TestServer server =
        new TestServer(
            folder,
            settings(
                "hive.server2.keystore.password=",
                "hadoop.security.credential.provider.path=" + path))) {
      assertTrue(shakeHands(server, "TLSv1.2").startsWith("TLS_ECDHE_ECDSA"));
    }
  }

  @Test
  public void aKeyStoreThatCannotServeStopsTheStart() {
    String path = "hive.server2.keystore.path=";
    assertDoesNotStart("it needs hive.server2.keystore.path", folder, settings(path));
    assertDoesNotStart("absent.p12", folder, settings(path + folder.resolve("absent.p12")));
    assertDoesNotStart("no private key", folder, settings(path + folder.resolve("trust.jks")));
    assertDoesNotStart(
        "password was incorrect", folder, settings("hive.server2.keystore.password=x"));
    assertDoesNotStart(
        "no such cipher suite", folder, settings("hive.server2.binary.include.ciphersuites=ROT13"));
  }

  @Test
  public void aClientThatHangsUpInACallLosesItsStatement() throws Exception {
    try (TestServer server = TestServer.open(folder, settings())) {
      try (SSLSocket socket = connect(server)) {
        var calls = new TCLIService.Client(new TBinaryProtocol(new TSocket(socket)));
        TSessionHandle session = calls.OpenSession(new TOpenSessionReq()).getSessionHandle();
        calls.send_ExecuteStatement(new TExecuteStatementReq(session, Workloads.ENDLESS));
        TestServer.await(() -> server.engine.memory().reserved() > 0);
        socket.shutdownOutput();
        TestServer.await(() -> server.engine.memory().reserved() == 0);
      }
    }
  }

  private static SSLSocket connect(TestServer server) throws Exception {
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return (SSLSocket) context.getSocketFactory().createSocket("127.0.0.1", server.server.port());
  }

  /** Gives the cipher suite. */
  private static String shakeHands(TestServer server, String protocol) throws Exception {
    try (SSLSocket socket = connect(server)) {
      socket.setEnabledProtocols(new String[] {protocol});
      socket.startHandshake();
      return socket.getSession().getCipherSuite();
    }
  }

  private static String[] settings(String... more) {
    return Stream.concat(
            Stream.of(
                "skep.server.password.file=" + folder.resolve("password"),
                "hive.server2.use.SSL=true",
                "hive.server2.keystore.path=" + folder.resolve("keys.p12"),
                "hive.server2.keystore.password=" + SECRET),
            Stream.of(more))
        .toArray(String[]::new);
  }
}
