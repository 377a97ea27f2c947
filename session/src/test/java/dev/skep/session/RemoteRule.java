package dev.skep.session;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.rules.TemporaryFolder;

/** An operator's and remote users' sessions on one warehouse. A % in their text is the folder. */
public final class RemoteRule extends TemporaryFolder {
  private final Engine engine = new Engine(2, new MemoryBudget(EngineRule.BUDGET));
  private final List<Session> sessions = new ArrayList<>();

  /** Runs scripts in a session. */
  final class User {
    final Session session;

    private User(Session session) {
      this.session = session;
      sessions.add(session);
    }

    List<String> rows(String script) {
      return EngineRule.rows(session, inFolder(script));
    }

    /** Each statement is refused with a message that has the given words. */
    void isRefused(String words, String... statements) {
      for (String statement : statements) {
        SkepException refusal = assertThrows(statement, SkepException.class, () -> rows(statement));
        String told = statement + ": " + refusal.detail();
        assertEquals(told, ErrorCode.NOT_ALLOWED, refusal.code());
        assertTrue(told, refusal.detail().contains(words));
      }
    }
  }

  User operator() {
    return new User(engine.openSession(new Identity("operator"), settings()));
  }

  /**
   * @param configured the operator's settings, as key=value
   */
  User remote(String... configured) {
    Settings settings = settings(configured);
    return new User(
        engine.openSession(new Identity("ann"), settings, Permissions.grantedBy(settings)));
  }

  Path path(String name) {
    return getRoot().toPath().resolve(name);
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    return Files.writeString(path(name), inFolder(text));
  }

  private Settings settings(String... configured) {
    Map<String, String> values = new HashMap<>();
    values.put("hive.metastore.warehouse.dir", inFolder("%/warehouse"));
    for (String pair : configured) {
      String[] parts = inFolder(pair).split("=", 2);
      values.put(parts[0], parts[1]);
    }
    return new Settings(values);
  }

  private String inFolder(String text) {
    return text.replace("%", getRoot().toString());
  }

  @Override
  protected void after() {
    sessions.forEach(Session::close);
    engine.close();
    super.after();
  }
}
