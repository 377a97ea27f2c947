package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.session.KnownSettings;
import dev.skep.session.service.LdapSettings;
import java.util.List;
import java.util.Map;

/**
 * Settings that an operator counts on to keep someone out, and that the server would not follow.
 */
final class UnsafeSettings {
  /** Each with a pattern for the values that ask for nothing. */
  private static final Map<String, String> HARMLESS =
      Map.of(
          "hive.security.authorization.enabled", "false|",
          "hive.server2.session.hook", "",
          "hive.server2.builtin.udf.whitelist", "");

  private UnsafeSettings() {}

  static void refuse(Settings settings) {
    List<String> known = KnownSettings.all().stream().map(Setting::key).toList();
    settings
        .values()
        .forEach(
            (key, value) -> {
              if (!value.strip().matches("(?is)" + HARMLESS.getOrDefault(key, ".*"))) {
                throw ErrorCode.UNSUPPORTED.raise("a server with " + key + "=" + value);
              } else if (!value.isBlank() && !known.contains(key) && isMisspelt(key, known)) {
                throw ErrorCode.UNKNOWN_SERVER_SETTING.raise(
                    key, Suggestions.didYouMean(key, known));
              }
            });
  }

  private static boolean isMisspelt(String key, List<String> known) {
    return key.startsWith(LdapSettings.PREFIX)
        || key.matches("skep\\.server\\.(user|password).*")
        || (key.startsWith("hive.server2.") && known.stream().anyMatch(key::equalsIgnoreCase));
  }
}
