package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.session.KnownSettings;
import dev.skep.session.Session;
import dev.skep.session.client.RunningStatement;
import dev.skep.session.client.StatementLimits;
import dev.skep.session.client.StatementListener;
import dev.skep.session.service.ServerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Brings a new session to where the operator's script and the client's request want it. */
final class SessionSetup {
  private static final String DATABASE = "use:database";
  private static final Set<String> NO_SETTINGS =
      Set.of(DATABASE, "hive.server2.proxy.user", "set:hiveconf:hive.server2.proxy.user");

  private final String script;

  SessionSetup(Settings server) {
    String location = server.get(ServerSettings.INIT_FILE);
    Path path = Path.of(location);
    Path file = Files.isDirectory(path) ? path.resolve(".hiverc") : path;
    try {
      boolean none = location.isEmpty() || (Files.isDirectory(path) && !Files.exists(file));
      script = none ? "" : Files.readString(file);
    } catch (IOException e) {
      throw FileErrors.unreadable(file.toString(), e);
    }
  }

  void apply(Session session, Map<String, String> configuration) {
    if ("HPLSQL".equalsIgnoreCase(configuration.get("set:hivevar:mode"))) {
      throw ErrorCode.UNSUPPORTED.raise("HPL/SQL");
    }
    if (!script.isEmpty()) {
      session.asOperator(() -> run(session, script));
    }
    configuration.forEach(
        (key, value) -> {
          if (!NO_SETTINGS.contains(key)) {
            session.set(key.replaceFirst("^set:", ""), value);
          }
        });
    // A value that cannot be read would fail every statement, RESET included.
    Settings settings = session.settings();
    KnownSettings.all().stream()
        .filter(
            known ->
                configuration.containsKey(known.key())
                    || configuration.containsKey("set:hiveconf:" + known.key()))
        .forEach(settings::get);
    String database = configuration.getOrDefault(DATABASE, "");
    if (!database.isEmpty() && !database.equals(session.currentDatabase())) {
      run(session, "USE `" + database.replace("`", "``") + "`");
    }
  }

  private static void run(Session session, String text) {
    try (RunningStatement running =
        new RunningStatement(session, text, StatementLimits.NONE, StatementListener.NONE)) {
      running.release();
      running.run();
      if (running.failure().isPresent()) {
        throw running.failure().get();
      }
    }
  }
}
