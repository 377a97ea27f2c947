package dev.skep.server.login;

import static dev.skep.server.Logins.assertDoesNotStart;
import static dev.skep.server.Logins.assertRefused;
import static dev.skep.server.Logins.userOf;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The generated password, the file of users, and the two ways to do without. */
public class PasswordLoginTest {
  private static final String WRONG = "wrong user name or password";

  /** Of sésame and hunter2, by Python's hashlib. */
  private static final String SESAME =
      "pbkdf2-sha512:1000:MDEyMzQ1Njc4OWFiY2RlZg==:nx37+AUkhACL0nwDNRkKGNi6K4VlrV8mwHLxHy2U7cbPujiB141OKS59fVVnb9Da93OdF9szaY5RbJmW1hudCg==";

  static final String HUNTER =
      "pbkdf2-sha512:1000:MDEyMzQ1Njc4OWFiY2RlZg==:Xp/4UtI3VYuUskUJvg/ElBho/1QUob2t4wOqDH2dRs5/P6kzj5+E8oi97sPcw7P4ZvydZ2rKx3aQeetuxYWOOg==";

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  private Path folder;
  private Path file;

  @Before
  public void findPaths() {
    folder = temporary.getRoot().toPath();
    file = folder.resolve("secrets/file");
  }

  @Test
  public void byDefaultThePasswordIsGeneratedIntoAPrivateFileAndKept() throws Exception {
    String password;
    try (TestServer server = new TestServer(folder, "skep.server.password.file=" + file)) {
      password = Files.readString(file).strip();
      assertEquals(32, password.length());
      assertEquals("rw-------", mode(file));
      assertEquals("rwx------", mode(file.getParent()));
      assertTrue(server.notes.toString().contains(file.toString()));
      assertFalse(server.notes.toString().contains(password));
      assertEquals("ann", userOf(server, "", "ann", password));
      assertRefused(WRONG, () -> userOf(server, "", "ann", password.substring(1)));
      assertRefused(WRONG, () -> userOf(server, "", "", ""));
      assertRefused("take ;auth=noSasl out", () -> userOf(server, ";auth=noSasl", "ann", password));
    }
    try (TestServer again = new TestServer(folder, "skep.server.password.file=" + file)) {
      assertEquals("bob", userOf(again, "", "bob", password));
    }
    Files.delete(file);
    new GeneratedPassword(file);
    assertNotEquals(password, Files.readString(file).strip());
  }

  @Test
  public void aPasswordFileThatIsEmptyOrOpenToOthersIsRefused() throws IOException {
    write("\n", "rw-------");
    assertDoesNotStart("it has no password", folder, "skep.server.password.file=" + file);
    write("secret\n", "rw-r-----");
    assertDoesNotStart("chmod 600", folder, "skep.server.password.file=" + file);
  }

  @Test
  public void eachUserOfTheFileHasAPasswordAndChangesCountAtOnce() throws Exception {
    write("\uFEFF# People\r\nann:" + SESAME + "\r\n\r\nbob:" + HUNTER, "rw-r-----");
    try (TestServer server = new TestServer(folder, "skep.server.users.file=" + file)) {
      assertEquals("ann", userOf(server, "", "ann", "sésame"));
      assertEquals("ann", userOf(server, "", "ann", "sésame"));
      assertEquals("bob", userOf(server, "", "bob", "hunter2"));
      for (String password : List.of("sésame", "hunter2")) {
        assertRefused(WRONG, () -> userOf(server, "", "nobody", password));
      }
      assertRefused(WRONG, () -> userOf(server, "", "ann", "hunter2"));
      write("ann:" + HUNTER, "rw-------");
      assertRefused(WRONG, () -> userOf(server, "", "ann", "sésame"));
      assertRefused(WRONG, () -> userOf(server, "", "bob", "hunter2"));
      assertEquals("ann", userOf(server, "", "ann", "hunter2"));
      Files.delete(file);
      assertRefused("cannot read its users", () -> userOf(server, "", "ann", "hunter2"));
    }
  }

  @Test
  public void addingAUserReplacesTheOldLineAndKeepsTheRest() throws IOException {
    write("# People\nann:" + SESAME + "\nanna:" + HUNTER, "rw-r-----");
    UsersFile users = new UsersFile(file);
    users.put("ann", "new: one");
    assertEquals(List.of("# People", "anna:" + HUNTER), Files.readAllLines(file).subList(0, 2));
    assertEquals(Set.of("ann", "anna"), users.read().keySet());
    assertTrue(users.read().get("ann").matches("new: one"));
    assertFalse(Files.readString(file).contains("new: one"));
    assertEquals("rw-r-----", mode(file));
    assertThrows(SkepException.class, () -> users.put("ann", ""));
    assertThrows(SkepException.class, () -> users.put("ann\nbob", "x"));
  }

  @Test
  public void aFaultyFileOfUsersStopsTheStart() throws IOException {
    String setting = "skep.server.users.file=" + file;
    assertDoesNotStart(file.toString(), folder, setting);
    write("ann:" + SESAME + "\nbob:hunter2\n", "rw-------");
    assertDoesNotStart("line 2 is not", folder, setting);
    write("ann:" + SESAME + "\nann:" + HUNTER, "rw-------");
    assertDoesNotStart("line 2 repeats ann", folder, setting);
    write("ann:" + SESAME, "rw-rw-r--");
    assertDoesNotStart("chmod 600", folder, setting);
  }

  @Test
  public void noneTakesAnyPasswordButNotAnyTextForAName() throws SQLException {
    try (TestServer server = new TestServer(folder, "hive.server2.authentication=none")) {
      assertTrue(server.notes.toString().contains("not authenticated"));
      assertEquals("Åsa O'Neil", userOf(server, "", "Åsa O'Neil", "any"));
      assertEquals("anonymous", userOf(server, "", "", ""));
      for (String name :
          List.of("..", "a/b", "ann\n", "ann ", "${env.HOME}", "ａnn", "a".repeat(129))) {
        assertRefused("a user name has", () -> userOf(server, "", name, "any"));
      }
    }
  }

  @Test
  public void noSaslTakesTheNameFromTheRequest() throws SQLException {
    try (TestServer server = TestServer.open(folder)) {
      assertEquals("ann", userOf(server, ";auth=noSasl", "ann", ""));
      assertRefused("a user name has", () -> userOf(server, ";auth=noSasl", "../ann", ""));
      assertRefused("add ;auth=noSasl", () -> userOf(server, "", "ann", "any"));
    }
  }

  @Test
  public void aSettingThatWouldProtectAndIsNotFollowedStopsTheStart() {
    Map.ofEntries(
            Map.entry("hive.server2.authentication=PAM", "authentication=PAM is not supported"),
            Map.entry("hive.server2.authentication=CUSTOM", "=CUSTOM is not supported"),
            Map.entry("hive.server2.authentication=", "expected PASSWORD, LDAP"),
            Map.entry("hive.server2.authentication=LDAP,NONE", "only KERBEROS goes with another"),
            Map.entry("hive.security.authorization.enabled=true", "authorization.enabled=true"),
            Map.entry("hive.server2.session.hook=a.Hook", "session.hook=a.Hook is not supported"),
            Map.entry("hive.server2.builtin.udf.whitelist=abs", "udf.whitelist"),
            Map.entry("hive.server2.thrift.sasl.qop=auth-conf", "protects only Kerberos"),
            Map.entry("hive.server2.use.ssl=true", "did you mean 'hive.server2.use.SSL'"),
            Map.entry("hive.server2.authentication.ldap.groupFiltr=a", "ldap.groupFilter'"),
            Map.entry("skep.server.user.file=a", "skep.server.users.file"))
        .forEach(
            (setting, reason) ->
                assertDoesNotStart(reason, folder, setting, "skep.server.password.file=" + file));
  }

  private void write(String text, String mode) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
