package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.session.ConnectionUrl;
import dev.skep.session.SessionSettings;
import dev.skep.session.SettingFiles;
import dev.skep.session.resume.ResumeSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What a session starts with, from the configuration folders, the environment and the flags.
 *
 * @param database empty for the default
 * @param initScripts the -i files, or without any the .hiverc files that exist
 */
record Startup(
    Settings settings, Map<String, String> variables, String database, List<String> initScripts) {

  static Startup of(Flags flags, Map<String, String> environment) {
    List<Path> folders = configurationFolders(flags, environment);
    // Airflow passes the URL in quotes that no shell has removed.
    ConnectionUrl url =
        ConnectionUrl.parse(flags.value("u").orElse(ConnectionUrl.SKEP).replace("\"", ""));

    Map<String, String> settings = SettingFiles.read(folders, environment);
    settings.putAll(url.settings());
    settings.putAll(flags.pairs("hiveconf"));
    flags.value("shadow").ifPresent(name -> settings.put(SessionSettings.SHADOW_KEY, name));
    if (CompareCommand.isWanted(flags)) {
      // Under shadow, both names would lead to one table.
      settings.remove(SessionSettings.SHADOW_KEY);
    }
    flags
        .toggled("force")
        .ifPresent(force -> settings.put(SessionSettings.IGNORE_ERRORS.key(), force.toString()));
    flags
        .toggled("resume")
        .ifPresent(resume -> settings.put(ResumeSettings.RESUME.key(), resume.toString()));
    Stream.concat(
            Stream.ofNullable(environment.get("HIVE_AUX_JARS_PATH")),
            flags.values("auxpath").stream())
        .forEach(
            jars ->
                settings.merge(SessionSettings.AUXILIARY_JARS.key(), jars, (a, b) -> a + "," + b));

    Map<String, String> variables = new HashMap<>(url.variables());
    variables.putAll(flags.pairs("define"));
    variables.putAll(flags.pairs("hivevar"));

    List<String> initScripts =
        flags.has("i")
            ? flags.values("i")
            : Stream.concat(
                    folders.stream(), Stream.ofNullable(environment.get("HOME")).map(Path::of))
                .map(folder -> folder.resolve(".hiverc"))
                .filter(Files::exists)
                .map(Path::toString)
                .distinct()
                .toList();
    return new Startup(
        new Settings(settings),
        variables,
        flags.value("database").orElse(url.database()),
        initScripts);
  }

  /** With one more variable, which is a setting if its name starts with {@code hiveconf:}. */
  Startup with(String name, String value) {
    String bare = name.substring(name.indexOf(':') + 1);
    if (name.startsWith("hiveconf:")) {
      return new Startup(settings.with(bare, value), variables, database, initScripts);
    }
    Map<String, String> more = new HashMap<>(variables);
    more.put(bare, value);
    return new Startup(settings, more, database, initScripts);
  }

  /** Hive's folder comes first, so that Skep's own can override it. */
  private static List<Path> configurationFolders(Flags flags, Map<String, String> environment) {
    String hive = flags.value("config").orElse(environment.get("HIVE_CONF_DIR"));
    if (flags.has("config") && !Files.isDirectory(Path.of(String.valueOf(hive)))) {
      throw ErrorCode.INVALID_PATH.raise(hive, "--config takes a folder");
    }
    String home = System.getProperty("skep.home");
    String own = environment.getOrDefault("SKEP_CONF_DIR", home == null ? null : home + "/conf");
    return Stream.of(hive, own).filter(Objects::nonNull).map(Path::of).toList();
  }
}
