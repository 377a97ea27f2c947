package dev.skep.server.login;

import static dev.skep.server.Logins.assertRefused;
import static dev.skep.server.Logins.userOf;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.hooks.Execution;
import dev.skep.hooks.ExecutionHook;
import dev.skep.hooks.StatementContext;
import dev.skep.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Where a client's name goes, and for whom else it may act. */
public class SessionUsersTest {
  private static final String NONE = "hive.server2.authentication=NONE";
  private static final String PROXY = ";hive.server2.proxy.user=";
  private static final String PROCESS = System.getProperty("user.name");

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Path folder;

  /** Writes down the name that hooks are told, and the one that Hadoop has. */
  public static final class Witness implements ExecutionHook {
    @Override
    public void run(StatementContext context, Execution execution) throws IOException {
      Files.writeString(
          Path.of(context.settings().get("witness.file")),
          context.user() + " " + UserGroupInformation.getCurrentUser().getShortUserName());
    }
  }

  @Before
  public void findFolder() {
    folder = temporary.getRoot().toPath();
  }

  @Test
  public void theNameReachesTheAuditLogAndNewTables() throws Exception {
    Path audit = folder.resolve("audit.json");
    try (TestServer server =
            new TestServer(
                folder,
                NONE,
                "hive.exec.post.hooks=dev.skep.hooks.builtin.AuditLog",
                "skep.audit.file=" + audit);
        Connection connection = server.connect("default", "ann", "any")) {
      TestServer.rows(connection, "CREATE TABLE t (a int)");
      String description = TestServer.rows(connection, "DESCRIBE FORMATTED t").toString();
      assertTrue(description, description.matches("(?s).*Owner: *\\|ann *\\|.*"));
    }
    List<String> lines = Files.readAllLines(audit);
    assertTrue(lines.toString(), lines.stream().anyMatch(line -> line.contains("CREATE TABLE")));
    assertTrue(
        lines.toString(), lines.stream().allMatch(line -> line.contains("\"user\":\"ann\"")));
  }

  @Test
  public void hadoopGetsAProvenNameUnlessDoAsIsOffAndAnotherOnlyIfItIsOn() throws Exception {
    Path file = folder.resolve("users");
    Files.writeString(file, "ann:" + PasswordLoginTest.HUNTER);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    String users = "skep.server.users.file=" + file;
    assertEquals("ann ann", witnessed("", users));
    assertEquals("ann " + PROCESS, witnessed("", users, "hive.server2.enable.doAs=false"));
    assertEquals("ann " + PROCESS, witnessed("", NONE));
    assertEquals("ann ann", witnessed("", NONE, "hive.server2.enable.doAs=true"));
    assertEquals(
        "bob bob",
        witnessed(
            PROXY + "bob",
            users,
            "hadoop.proxyuser.ann.users=bob",
            "hadoop.proxyuser.ann.hosts=*"));
  }

  @Test
  public void aProxyUserNeedsHadoopsRules() throws SQLException {
    try (TestServer server =
        new TestServer(
            folder,
            NONE,
            "hadoop.proxyuser.hue.users=ann",
            "hadoop.proxyuser.hue.hosts=127.0.0.1",
            "hadoop.proxyuser.far.users=*",
            "hadoop.proxyuser.far.hosts=127.0.0.2")) {
      assertEquals("ann", userOf(server, PROXY + "ann", "hue", "any"));
      assertEquals("ann", userOf(server, "?hive.server2.proxy.user=ann", "hue", "any"));
      assertEquals("bob", userOf(server, PROXY + "bob", "bob", "any"));
      assertRefused("not let hue act for bob", () -> userOf(server, PROXY + "bob", "hue", "any"));
      assertRefused("not let bob act for ann", () -> userOf(server, PROXY + "ann", "bob", "any"));
      assertRefused("not let far act for ann", () -> userOf(server, PROXY + "ann", "far", "any"));
      assertRefused(
          "not let bob act for ann",
          () -> userOf(server, "?hive.server2.proxy.user=ann", "bob", "any"));
    }
  }

  @Test
  public void substitutionCanBeTurnedOff() {
    try (TestServer server =
        new TestServer(
            folder,
            NONE,
            "hadoop.proxyuser.hue.users=*",
            "hadoop.proxyuser.hue.hosts=*",
            "hive.server2.allow.user.substitution=false")) {
      assertRefused("allow.user.substitution", () -> userOf(server, PROXY + "ann", "hue", "any"));
    }
  }

  private String witnessed(String options, String... settings) throws Exception {
    Path file = folder.resolve("witness");
    List<String> all = new ArrayList<>(List.of(settings));
    all.addAll(List.of("hive.exec.pre.hooks=" + Witness.class.getName(), "witness.file=" + file));
    try (TestServer server = new TestServer(folder, all.toArray(String[]::new))) {
      userOf(server, options, "ann", "hunter2");
    }
    return Files.readString(file);
  }
}
