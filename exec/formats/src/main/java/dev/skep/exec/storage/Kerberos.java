package dev.skep.exec.storage;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.Optional;

/** Whether Hadoop's services ask for Kerberos, and who the user then is. */
public final class Kerberos {
  public static final Setting<String> PRINCIPAL =
      Setting.text(
          "skep.kerberos.principal",
          "",
          "Who logs in from the keytab; `_HOST` stands for this machine.");
  public static final Setting<String> KEYTAB =
      Setting.text(
          "skep.kerberos.keytab",
          "",
          "A keytab on the client's disk; empty to use the ticket that `kinit` left.");

  private Kerberos() {}

  /** Without {@code HADOOP_CONF_DIR}, asking loads none of Hadoop. */
  public static boolean isOn(Settings settings) {
    return HadoopSettings.get(settings, "hadoop.security.authentication", "simple")
        .strip()
        .equalsIgnoreCase("kerberos");
  }

  /** Points Java at the file that {@code KRB5_CONFIG} names. Logging in does this by itself. */
  public static void findRealms() {
    KerberosLogin.findRealms();
  }

  /** The principal's short name, after logging in; empty if Kerberos is off. */
  public static Optional<String> user(Settings settings) {
    return isOn(settings) ? Optional.of(KerberosLogin.user(settings)) : Optional.empty();
  }
}
