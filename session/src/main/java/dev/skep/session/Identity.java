package dev.skep.session;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Kerberos;

/**
 * For whom a session works.
 *
 * @param user what current_user() gives, hooks are told, and new tables are owned by
 */
public record Identity(String user) {
  /**
   * Whoever started this JVM, or under Kerberos its principal, for a session that starts with these
   * settings.
   */
  public static Identity ofProcess(Settings startup) {
    return new Identity(Kerberos.user(startup).orElseGet(() -> System.getProperty("user.name")));
  }
}
