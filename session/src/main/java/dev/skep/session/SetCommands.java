package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** SET and RESET. */
final class SetCommands {
  private static final Pattern SECRET = Pattern.compile("(?i)password|secret|access\\.?key");

  private final Variables variables;

  SetCommands(Variables variables) {
    this.variables = variables;
  }

  void set(String argument, Output output, Warnings warnings) {
    int equals = argument.indexOf('=');
    if (equals < 0) {
      TextRows.print(output, "set", variables.settings(), show(argument));
      return;
    }
    String name = argument.substring(0, equals).strip();
    if (name.isEmpty()) {
      throw ErrorCode.COMMAND_FAILED.raise("SET", "expected a name before '='");
    }
    String value = argument.substring(equals + 1).strip();
    String key = Variables.settingKey(name);
    if (Variables.isPrefixed(key) || isUsable(key, value, warnings)) {
      variables.set(name, value);
    }
  }

  void reset(List<String> words) {
    boolean toDefault = !words.isEmpty() && words.get(0).equals("-d");
    if (words.isEmpty()) {
      variables.reset();
    }
    words.stream().skip(toDefault ? 1 : 0).forEach(name -> variables.reset(name, toDefault));
  }

  /** Scripts set odd values that Hive lets pass, so only Skep's own keys are held to their type. */
  private static boolean isUsable(String key, String value, Warnings warnings) {
    UnheededSettings.warning(key, value).ifPresent(warnings::merge);
    Optional<Setting<?>> known = KnownSettings.find(key);
    boolean own = key.startsWith("skep.");
    if (known.isEmpty() && own) {
      List<String> keys = KnownSettings.all().stream().map(Setting::key).toList();
      warnings.merge(
          new Warning("Skep has no such setting", 1, key + Suggestions.didYouMean(key, keys)));
    }
    try {
      known.ifPresent(Settings.EMPTY.with(key, value)::get);
      return true;
    } catch (SkepException e) {
      if (own || known.get() == CoreSettings.TIME_ZONE) {
        throw e;
      }
      warnings.merge(new Warning("a setting kept its old value", 1, e.detail()));
      return false;
    }
  }

  private List<String> show(String name) {
    if (name.isEmpty() || name.equals("-v")) {
      return variables.list(!name.isEmpty()).entrySet().stream()
          .map(
              entry ->
                  entry.getKey()
                      + (SECRET.matcher(entry.getKey()).find()
                          ? " is hidden"
                          : "=" + entry.getValue()))
          .toList();
    }
    String value = variables.show(name);
    if (value == null && Variables.isPrefixed(name)) {
      throw ErrorCode.COMMAND_FAILED.raise("SET", name + " is undefined");
    }
    return List.of(name + (value == null ? " is undefined" : "=" + value));
  }
}
