package dev.skep.server;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.session.KnownSettings;
import dev.skep.session.service.ServerSettings;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Tells the operator at the start what is wrong with the server's settings, and not a client later.
 */
final class StartupChecks {
  private static final int LAST_PORT = 65535;

  private StartupChecks() {}

  static void check(Settings settings, Consumer<String> notes) {
    Set<String> unknown = new TreeSet<>(settings.values().keySet());
    unknown.removeIf(key -> !isTheServers(key));
    for (Setting<?> known : KnownSettings.all()) {
      if (isTheServers(known.key())) {
        settings.get(known);
        unknown.remove(known.key());
        known.aliases().forEach(unknown::remove);
      }
    }
    String transport = settings.get(ServerSettings.TRANSPORT).strip();
    if (!transport.equalsIgnoreCase("binary")) {
      throw ErrorCode.UNSUPPORTED.raise(ServerSettings.TRANSPORT.key() + "=" + transport);
    }
    checkRange(settings, ServerSettings.PORT, 0, LAST_PORT);
    for (Setting<Long> count :
        List.of(
            ServerSettings.CONNECTIONS,
            ServerSettings.DEFAULT_FETCH_ROWS,
            ServerSettings.MAX_FETCH_ROWS)) {
      checkRange(settings, count, 1, Integer.MAX_VALUE);
    }
    if (!unknown.isEmpty()) {
      notes.accept("WARNING: Skep does not follow " + String.join(", ", unknown));
    }
  }

  private static boolean isTheServers(String key) {
    return key.startsWith("hive.server2.") || key.startsWith("skep.server.");
  }

  private static void checkRange(Settings settings, Setting<Long> setting, long least, long most) {
    long value = settings.get(setting);
    if (value < least || value > most) {
      throw ErrorCode.INVALID_SETTING.raise(
          value, setting.key(), "expected a number from " + least + " to " + most);
    }
  }
}
