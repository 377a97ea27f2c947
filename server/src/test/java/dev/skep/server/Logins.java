package dev.skep.server;

import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.function.ThrowingRunnable;

/** What the tests of logging in ask of a server. */
public final class Logins {
  private Logins() {}

  /** Connects, and gives the name that the session has. */
  public static String userOf(TestServer server, String options, String user, String password)
      throws SQLException {
    try (Connection connection = server.connect("default" + options, user, password)) {
      return TestServer.rows(connection, "SELECT current_user()").get(0);
    }
  }

  public static void assertRefused(String reason, ThrowingRunnable login) {
    SQLException refusal = assertThrows(SQLException.class, login);
    String message = refusal.getMessage() + ": " + refusal.getCause();
    assertTrue(message, message.contains(reason));
  }

  public static void assertDoesNotStart(String reason, Path folder, String... settings) {
    String message =
        assertThrows(SkepException.class, () -> new TestServer(folder, settings).close()).detail();
    assertTrue(message, message.contains(reason));
  }
}
