package dev.skep.server.login;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.HadoopSettings;
import java.io.IOException;

/** One of the server's own passwords, which as in Hive may lie in a credential provider. */
public final class StoredSecret {
  private StoredSecret() {}

  /** Empty if it is nowhere. */
  public static String of(Setting<String> setting, Settings settings) {
    try {
      char[] secret = HadoopSettings.configuration(settings).getPassword(setting.key());
      return secret == null ? "" : new String(secret);
    } catch (IOException e) {
      throw FileErrors.unreadable(setting.key(), e);
    }
  }
}
