package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.Optional;

/** SET and RESET. */
final class SetCommands {
  private final Variables variables;

  SetCommands(Variables variables) {
    this.variables = variables;
  }

  StatementResult set(String argument, Warnings warnings) {
    int equals = argument.indexOf('=');
    if (equals < 0) {
      if (!variables.isWithheld(argument) && variables.show(argument) == null) {
        HiveDefaults.hint(Variables.settingKey(argument)).ifPresent(warnings::merge);
      }
      return TextRows.ofLines("set", variables.settings(), show(argument));
    }
    String name = argument.substring(0, equals).strip();
    if (name.isEmpty()) {
      throw ErrorCode.COMMAND_FAILED.raise("SET", "expected a name before '='");
    }
    String value = argument.substring(equals + 1).strip();
    String key = Variables.settingKey(name);
    if (key.equals(Secrets.HIDDEN_LIST.key())) {
      // A script may hide more, but must not uncover what the site hides.
      String hidden = variables.settings().get(Secrets.HIDDEN_LIST);
      value = hidden.isEmpty() ? value : hidden + "," + value;
    }
    if (Variables.isPrefixed(key) || isUsable(key, value, warnings)) {
      variables.set(name, value);
    }
    return new StatementResult.Done();
  }

  StatementResult reset(List<String> words) {
    boolean toDefault = !words.isEmpty() && words.get(0).equals("-d");
    if (words.isEmpty()) {
      variables.reset();
    }
    words.stream().skip(toDefault ? 1 : 0).forEach(name -> variables.reset(name, toDefault));
    return new StatementResult.Done();
  }

  /** Scripts set odd values that Hive lets pass, so only Skep's own keys are held to their type. */
  private static boolean isUsable(String key, String value, Warnings warnings) {
    UnheededSettings.warning(key, value).ifPresent(warnings::merge);
    HiveDefaults.hint(key).ifPresent(warnings::merge);
    Optional<Setting<?>> known = KnownSettings.find(key);
    boolean own = key.startsWith("skep.");
    if (known.isEmpty() && own) {
      List<String> keys =
          KnownSettings.all().stream()
              .filter(each -> !KnownSettings.isForTests(each))
              .map(Setting::key)
              .toList();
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
    Secrets secrets = Secrets.of(variables.settings());
    if (secrets.isHidden(Variables.settingKey(name)) || variables.isWithheld(name)) {
      return List.of(name + " is a hidden config");
    } else if (name.isEmpty() || name.equals("-v")) {
      return variables.list(!name.isEmpty()).entrySet().stream()
          .filter(entry -> !secrets.isHidden(entry.getKey()))
          .map(
              entry ->
                  entry.getKey()
                      + (secrets.isSecret(entry.getKey()) ? " is hidden" : "=" + entry.getValue()))
          .toList();
    }
    String value = variables.show(name);
    if (value == null && Variables.isPrefixed(name)) {
      throw ErrorCode.COMMAND_FAILED.raise("SET", name + " is undefined");
    }
    return List.of(name + (value == null ? " is undefined" : "=" + value));
  }
}
