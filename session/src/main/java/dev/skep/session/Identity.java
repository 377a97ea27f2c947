package dev.skep.session;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Kerberos;
import dev.skep.exec.user.Impersonation;

/**
 * For whom a session works.
 *
 * @param user what current_user() gives, hooks are told, and new tables are owned by
 * @param impersonation how the session's work reaches Hadoop; the session closes it
 */
public record Identity(String user, Impersonation impersonation) {
  /** One whose work reaches Hadoop as the process's own. */
  public Identity(String user) {
    this(user, Impersonation.NONE);
  }

  /**
   * Whoever started this JVM, or under Kerberos its principal, for a session that starts with these
   * settings.
   */
  public static Identity ofProcess(Settings startup) {
    return new Identity(Kerberos.user(startup).orElseGet(() -> System.getProperty("user.name")));
  }
}
