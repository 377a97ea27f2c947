package dev.skep.exec.setting;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;

/** Settings that several layers read. */
public final class CoreSettings {
  public static final Setting<Boolean> STRICT =
      Setting.flag(
          "skep.strict",
          false,
          "Makes errors of the warnings about fields, casts and decimals that became NULL.");

  public static final Setting<ZoneId> TIME_ZONE =
      new Setting<>(
          "hive.local.time.zone",
          List.of(),
          "LOCAL",
          CoreSettings::parseZone,
          "The session's time zone; LOCAL is the machine's.");

  public static final Setting<String> SCRATCH_DIRECTORY =
      Setting.text(
          "hive.exec.scratchdir",
          "/tmp/skep",
          "Where jobs on a cluster keep their intermediate data.");

  public static final Setting<String> LOCAL_SCRATCH_DIRECTORY =
      Setting.text(
          "hive.exec.local.scratchdir",
          "",
          "Where operators spill; empty for the JVM's temporary folder.");

  public static final Setting<List<String>> ADDED_FILES =
      paths("hive.added.files.path", "The files of ADD FILE, which the session keeps up to date.");
  public static final Setting<List<String>> ADDED_ARCHIVES =
      paths("hive.added.archives.path", "The archives of ADD ARCHIVE, likewise.");
  public static final Setting<List<String>> ADDED_JARS =
      paths("hive.added.jars.path", "The jars of ADD JAR and the auxiliary ones, likewise.");
  public static final Setting<Long> MEMORY_BYTES =
      Setting.bytes(
          "skep.memory.bytes",
          "0",
          "The most that a local statement's operators hold before they spill; 0 is its share of 45% of the heap.");

  public static final Setting<Boolean> ALWAYS_SPILL =
      Setting.flag(
          "skep.test.spill",
          false,
          "Refuses all memory that an operator can do without, so that every operator spills.");

  public static final Setting<Boolean> FAIL_FIRST_ATTEMPTS =
      Setting.flag(
          "skep.test.retry",
          false,
          "Fails each task's first attempt after it has done its work, to exercise retries.");

  private static final String USER = "skep.statement.user";

  private CoreSettings() {}

  /** Adds the name of the session's user, over anything that SET gave the key. */
  public static Settings withUser(Settings settings, String user) {
    return settings.with(USER, user);
  }

  /** The user for whom a statement runs; empty outside a session. */
  public static String user(Settings settings) {
    return Objects.requireNonNullElse(settings.get(USER), "");
  }

  private static Setting<List<String>> paths(String key, String doc) {
    return new Setting<>(
        key, List.of(), "", text -> text.isBlank() ? List.of() : List.of(text.split(",")), doc);
  }

  private static ZoneId parseZone(String text) {
    String name = text.strip();
    try {
      return name.isEmpty() || name.equalsIgnoreCase("LOCAL")
          ? ZoneId.systemDefault()
          : ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("unknown time zone", e);
    }
  }
}
