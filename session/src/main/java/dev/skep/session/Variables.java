package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.session.remote.SettingRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's settings and variables, in Hive's four name spaces. */
final class Variables {
  static final String HIVECONF = "hiveconf:";
  static final String HIVEVAR = "hivevar:";
  static final String SYSTEM = "system:";
  static final String ENV = "env:";

  private Settings startup;
  private final Map<String, String> settings;
  private final Map<String, String> variables = new HashMap<>();

  /** Laid over the JVM's properties, which other sessions share. */
  private final Map<String, String> system = new HashMap<>();

  /** Null in a local session. */
  private @Nullable SettingRules rules;

  /** What a remote user has set without effect. It is laid over the settings only to be read. */
  private final Map<String, String> inert = new HashMap<>();

  Variables(Settings startup) {
    this.rules = rulesOf(startup);
    this.startup = startup;
    this.settings = new HashMap<>(startup.values());
  }

  Variables copy() {
    Variables copy = new Variables(startup);
    copy.settings.clear();
    copy.settings.putAll(settings);
    copy.variables.putAll(variables);
    copy.system.putAll(system);
    copy.inert.putAll(inert);
    return copy;
  }

  Settings settings() {
    return new Settings(settings);
  }

  /** Starts over from other settings, to which RESET then returns. The variables stay. */
  void restartFrom(Settings changed) {
    startup = changed;
    rules = rulesOf(changed);
    reset();
  }

  /** Whether {@code SET name} must not show a setting's value to the session's user. */
  boolean isWithheld(String name) {
    String key = settingKey(name);
    String value = inert.getOrDefault(key, settings.get(key));
    return value != null && isWithheld(key, value);
  }

  /** The value of {@code ${name}}, where a bare name is a variable. */
  @Nullable String substitute(String name) {
    checkEnvironment(name);
    if (name.startsWith(HIVECONF)) {
      return setting(name.substring(HIVECONF.length()));
    } else if (name.startsWith(SYSTEM)) {
      String key = name.substring(SYSTEM.length());
      return key.isEmpty() ? null : system.getOrDefault(key, System.getProperty(key));
    } else if (name.startsWith(ENV)) {
      return System.getenv(name.substring(ENV.length()));
    }
    return variables.get(name.startsWith(HIVEVAR) ? name.substring(HIVEVAR.length()) : name);
  }

  /** The value that {@code SET name} prints, where a bare name is first of all a setting. */
  @Nullable String show(String name) {
    String value = isPrefixed(name) ? null : setting(name);
    return value != null ? value : substitute(name);
  }

  void set(String name, String value) {
    checkEnvironment(name);
    checkRoom(name, value);
    if (name.startsWith(ENV)) {
      throw ErrorCode.COMMAND_FAILED.raise("SET", "environment variables cannot be set");
    } else if (name.startsWith(HIVEVAR)) {
      variables.put(name.substring(HIVEVAR.length()), value);
    } else if (name.startsWith(SYSTEM)) {
      system.put(name.substring(SYSTEM.length()), value);
    } else {
      String key = unrestricted(name);
      (rules == null || rules.takesEffect(key, value) ? settings : inert).put(key, value);
    }
  }

  /** Returns what undoes it, unless SET has given the name another value by then. */
  Runnable setForNow(String name, String value) {
    String key = isPrefixed(name) ? name.substring(name.indexOf(':') + 1) : name;
    List<Runnable> undo = new ArrayList<>();
    for (Map<String, String> space : List.of(settings, inert, variables, system)) {
      String old = space.get(key);
      undo.add(() -> space.computeIfPresent(key, (unused, now) -> now.equals(value) ? old : now));
    }
    set(name, value);
    return () -> undo.forEach(Runnable::run);
  }

  void reset() {
    inert.clear();
    settings.clear();
    settings.putAll(startup.values());
  }

  /** Returns a setting to its value at start-up, or to Skep's default. */
  void reset(String name, boolean toDefault) {
    String key = unrestricted(name);
    if (inert.remove(key) == null && (rules == null || rules.takesEffect(key, ""))) {
      settings.compute(key, (unused, old) -> toDefault ? null : startup.get(key));
    }
  }

  /** All that has been set, and if asked the defaults too, by name. */
  Map<String, String> list(boolean withDefaults) {
    Map<String, String> all = new TreeMap<>(settings);
    all.putAll(inert);
    all.entrySet().removeIf(entry -> isWithheld(entry.getKey(), entry.getValue()));
    if (withDefaults) {
      KnownSettings.all().stream()
          .filter(known -> !KnownSettings.isForTests(known) && !settings.containsKey(known.key()))
          .forEach(known -> all.putIfAbsent(known.key(), known.defaultText()));
    }
    variables.forEach((name, value) -> all.put(HIVEVAR + name, value));
    system.forEach((name, value) -> all.put(SYSTEM + name, value));
    return all;
  }

  static boolean isPrefixed(String name) {
    return Stream.of(HIVECONF, HIVEVAR, SYSTEM, ENV).anyMatch(name::startsWith);
  }

  static String settingKey(String name) {
    return name.startsWith(HIVECONF) ? name.substring(HIVECONF.length()) : name;
  }

  private String unrestricted(String name) {
    String key = settingKey(name);
    List<String> restricted = startup.get(SessionSettings.RESTRICTED);
    if (!restricted.isEmpty()
        && namesOf(key).anyMatch(each -> restricted.stream().anyMatch(each::startsWith))) {
      throw ErrorCode.COMMAND_FAILED.raise(
          "SET", key + " is in " + SessionSettings.RESTRICTED.key());
    }
    return key;
  }

  /** A restriction holds for each name of a setting. */
  private static Stream<String> namesOf(String key) {
    return Stream.concat(
        Stream.of(key),
        KnownSettings.find(key).stream()
            .flatMap(known -> Stream.concat(Stream.of(known.key()), known.aliases().stream())));
  }

  private static @Nullable SettingRules rulesOf(Settings startup) {
    return Permissions.areImposedOn(startup)
        ? new SettingRules(startup, key -> KnownSettings.find(key).isPresent())
        : null;
  }

  private void checkEnvironment(String name) {
    if (rules != null && (name.startsWith(ENV) || name.startsWith(SYSTEM))) {
      rules.checkEnvironment(name);
    }
  }

  private void checkRoom(String name, String value) {
    if (rules != null) {
      rules.checkRoom(List.of(settings, inert, variables, system, Map.of(name, value)));
    }
  }

  private boolean isWithheld(String key, String value) {
    return rules != null && rules.hides(key, value);
  }

  private @Nullable String setting(String key) {
    String value = inert.getOrDefault(key, settings.get(key));
    if (value != null && isWithheld(key, value)) {
      throw ErrorCode.NOT_ALLOWED.raise("read " + key, "it is hidden");
    }
    return value != null
        ? value
        : KnownSettings.find(key)
            .map(Setting::defaultText)
            .or(() -> HiveDefaults.of(key))
            .orElse(null);
  }
}
