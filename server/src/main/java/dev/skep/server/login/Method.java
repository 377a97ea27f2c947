package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.session.service.LoginSettings;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The values of {@code hive.server2.authentication}. */
enum Method {
  PASSWORD,
  LDAP,
  KERBEROS,
  NONE,
  NOSASL;

  private static final List<String> HIVE_ONLY = List.of("PAM", "CUSTOM", "SAML", "JWT");

  /** One of them, or Kerberos beside one that takes passwords. */
  static Set<Method> chosenIn(Settings settings) {
    String key = LoginSettings.AUTHENTICATION.key();
    String text = settings.get(LoginSettings.AUTHENTICATION);
    Set<Method> chosen = EnumSet.noneOf(Method.class);
    for (String word : text.split(",", -1)) {
      String name = word.strip().toUpperCase(Locale.ROOT);
      if (HIVE_ONLY.contains(name)) {
        throw ErrorCode.UNSUPPORTED.raise(key + "=" + name);
      }
      try {
        chosen.add(valueOf(name));
      } catch (IllegalArgumentException e) {
        throw ErrorCode.INVALID_SETTING
            .raise(text, key, "expected PASSWORD, LDAP, KERBEROS, NONE or NOSASL")
            .causedBy(e);
      }
    }
    if (chosen.size() > 1
        && !chosen.equals(EnumSet.of(KERBEROS, LDAP))
        && !chosen.equals(EnumSet.of(KERBEROS, PASSWORD))) {
      throw ErrorCode.INVALID_SETTING.raise(
          text, key, "only KERBEROS goes with another, which is LDAP or PASSWORD");
    }
    return chosen;
  }
}
