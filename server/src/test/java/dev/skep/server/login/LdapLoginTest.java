package dev.skep.server.login;

import static dev.skep.server.Logins.assertDoesNotStart;
import static dev.skep.server.Logins.assertRefused;
import static dev.skep.server.Logins.userOf;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSimpleBindRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.sdk.SimpleBindRequest;
import dev.skep.server.TestServer;
import dev.skep.session.service.LdapSettings;
import java.net.InetAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Logins against a real directory. Each user's password is the name and an exclamation mark. */
public class LdapLoginTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String WRONG = "wrong user name or password";
  private static final String PEOPLE = "ou=people,dc=example";
  private static final String PATTERNS = "userDNPattern=uid=%s,PEOPLE:uid=%s,ou=guests,dc=example";
  private static final String BASE = "baseDN=dc=example";

  private static InMemoryDirectoryServer directory;

  /** Takes {@code user@example.com} for a DN, as Active Directory does. */
  private static final class AccountNames extends InMemoryOperationInterceptor {
    @Override
    public void processSimpleBindRequest(InMemoryInterceptedSimpleBindRequest bind) {
      SimpleBindRequest request = bind.getRequest();
      String name = request.getBindDN().replaceFirst("^(\\w+)@example.com$", "uid=$1," + PEOPLE);
      bind.setRequest(new SimpleBindRequest(name, request.getPassword().getValue()));
    }
  }

  @BeforeClass
  public static void start() throws Exception {
    InMemoryDirectoryServerConfig configuration = new InMemoryDirectoryServerConfig("dc=example");
    configuration.setListenerConfigs(
        InMemoryListenerConfig.createLDAPConfig("ldap", InetAddress.getLoopbackAddress(), 0, null));
    configuration.setSchema(null);
    configuration.addAdditionalBindCredentials("cn=searcher", "searcher!");
    configuration.addInMemoryOperationInterceptor(new AccountNames());
    directory = new InMemoryDirectoryServer(configuration);
    directory.add("dn: dc=example", "objectClass: domain");
    for (String unit : List.of("people", "guests", "groups")) {
      directory.add("dn: ou=" + unit + ",dc=example", "objectClass: organizationalUnit");
    }
    person("ann", PEOPLE, "memberOf: cn=etl,ou=groups,dc=example");
    person("bob", PEOPLE, "memberOf: cn=sales,ou=groups,dc=example");
    person("cy", "ou=guests,dc=example", "title: guest");
    directory.add(
        "dn: cn=etl,ou=groups,dc=example",
        "objectClass: groupOfNames",
        "cn: etl",
        "member: uid=ann," + PEOPLE);
    directory.add(
        "dn: cn=sales,ou=groups,dc=example",
        "objectClass: groupOfNames",
        "cn: sales",
        "member: uid=bob," + PEOPLE);
    directory.startListening();
  }

  @AfterClass
  public static void stop() {
    directory.shutDown(true);
  }

  @Test
  public void aUserBindsBelowTheBase() throws SQLException {
    try (TestServer server = server("baseDN=PEOPLE")) {
      assertEquals("ann", userOf(server, "", "ann", "ann!"));
      assertEquals("ann", userOf(server, "", "ANN", "ann!"));
      assertRefused(WRONG, () -> userOf(server, "", "ann", "bob!"));
      assertRefused(WRONG, () -> userOf(server, "", "ann", " "));
      assertRefused(WRONG, () -> userOf(server, "", "cy", "cy!"));
      assertRefused(WRONG, () -> userOf(server, "", "cy+x", "cy!"));
      assertRefused(
          "a user name has", () -> userOf(server, "", "uid=cy,ou=guests,dc=example", "cy!"));
    }
  }

  /** Hive's driver would send "anonymous" in its place. */
  @Test
  public void anEmptyPasswordIsNoAnonymousBind() throws Exception {
    assertTrue(LdapConnection.bind(url(), "uid=ann," + PEOPLE, "").isEmpty());
  }

  @Test
  public void eachPatternIsTried() {
    assertAdmits("ann bob cy", PATTERNS);
  }

  @Test
  public void aDomainIsAddedToTheNameAndTakenOffIt() throws SQLException {
    try (TestServer server = server("Domain=example.com")) {
      assertEquals("ann", userOf(server, "", "ann", "ann!"));
      assertEquals("ann", userOf(server, "", "Ann@Example.com", "ann!"));
      assertRefused(WRONG, () -> userOf(server, "", "ann", "bob!"));
    }
    assertAdmits("ann", "Domain=example.com", BASE, "groupFilter=etl");
  }

  @Test
  public void aSearcherFindsUsersAtAnyDepth() {
    assertAdmits("ann bob cy", BASE, "binddn=cn=searcher", "bindpw=searcher!");
    assertAdmits(
        "cy",
        BASE,
        "binddn=cn=searcher",
        "bindpw=searcher!",
        "userSearchFilter=(&(uid={0})(title=guest))");
  }

  @Test
  public void eachFilterKeepsUsersOut() {
    assertAdmits("bob cy", PATTERNS, "userFilter=Bob, cy");
    assertAdmits("ann", PATTERNS, "groupDNPattern=cn=%s,ou=groups,dc=example", "groupFilter=ETL,x");
    assertAdmits("bob", PATTERNS, BASE, "groupFilter=sales", "userMembershipKey=memberOf");
    assertAdmits("cy", PATTERNS, BASE, "userSearchFilter=(&(uid={0})(title=guest))");
    assertAdmits(
        "ann", PATTERNS, "groupBaseDN=dc=example", "groupSearchFilter=(&(cn=etl)(member={0}))");
    assertAdmits("bob cy", PATTERNS, BASE, "customLDAPQuery=(|(cn=sales)(title=guest))");
    assertAdmits("cy", PATTERNS, BASE, "customLDAPQuery=(&(uid=%s)(title=guest))");
    assertAdmits("bob", PATTERNS, BASE, "groupFilter=etl,sales", "userFilter=bob,cy");
  }

  @Test
  public void aNamesakeDoesNotPassForAGroupsMember() throws Exception {
    directory.add("dn: uid=ann,ou=guests,dc=example", "objectClass: person", "userPassword: other");
    try (TestServer server = server(PATTERNS, BASE, "groupFilter=etl")) {
      assertRefused(WRONG, () -> userOf(server, "", "ann", "other"));
    } finally {
      directory.delete("uid=ann,ou=guests,dc=example");
    }
  }

  @Test
  public void aDirectoryThatCannotBeAskedAdmitsNobody() throws Exception {
    try (TestServer server = server(BASE, "binddn=cn=searcher", "bindpw=stale")) {
      assertRefused("cannot ask its LDAP directory", () -> userOf(server, "", "ann", "ann!"));
    }
    InMemoryDirectoryServer stopped = new InMemoryDirectoryServer(directory.getConfig());
    stopped.startListening();
    String gone = "ldap://127.0.0.1:" + stopped.getListenPort();
    stopped.shutDown(true);
    try (TestServer server = server(PATTERNS, "url=" + gone)) {
      assertRefused("cannot ask its LDAP directory", () -> userOf(server, "", "ann", "ann!"));
    }
    assertAdmits("ann bob cy", PATTERNS, "url=" + gone + " " + url());
  }

  @Test
  public void aFilterThatCannotWorkStopsTheStart() {
    Path folder = FOLDER.getRoot().toPath();
    assertDoesNotStart("ldap.url", folder, settings("url="));
    assertDoesNotStart("go together", folder, settings(BASE, "binddn=cn=searcher"));
    assertDoesNotStart("groupBaseDN", folder, settings(BASE, "groupSearchFilter=(cn=etl)"));
    assertDoesNotStart("groupDNPattern", folder, settings(PATTERNS, "groupFilter=etl"));
    assertDoesNotStart("needs {0}", folder, settings(BASE, "userSearchFilter=(uid=ann)"));
    assertDoesNotStart("expected a DN", folder, settings("userDNPattern=%s"));
  }

  private static void assertAdmits(String expected, String... keys) {
    List<String> admitted = new ArrayList<>();
    try (TestServer server = server(keys)) {
      for (String user : List.of("ann", "bob", "cy")) {
        assertRefused(WRONG, () -> userOf(server, "", user, "guess"));
        try {
          server.connect("default", user, user + "!").close();
          admitted.add(user);
        } catch (SQLException e) {
          assertTrue(e.getMessage(), e.getMessage().contains(WRONG));
        }
      }
    }
    assertEquals(expected, String.join(" ", admitted));
  }

  private static TestServer server(String... keys) {
    return new TestServer(FOLDER.getRoot().toPath(), settings(keys));
  }

  private static String[] settings(String... keys) {
    List<String> settings = new ArrayList<>(List.of("hive.server2.authentication=LDAP"));
    settings.add(LdapSettings.PREFIX + "url=" + url());
    Stream.of(keys)
        .forEach(key -> settings.add(LdapSettings.PREFIX + key.replace("PEOPLE", PEOPLE)));
    return settings.toArray(String[]::new);
  }

  private static String url() {
    return "ldap://127.0.0.1:" + directory.getListenPort();
  }

  private static void person(String name, String unit, String more) throws Exception {
    directory.add(
        "dn: uid=" + name + "," + unit,
        "objectClass: person",
        "uid: " + name,
        "userPassword: " + name + "!",
        more);
  }
}
