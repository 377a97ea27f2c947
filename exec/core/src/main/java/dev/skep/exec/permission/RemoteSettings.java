package dev.skep.exec.permission;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.List;

/** The settings by which an operator says what remote users may do. None of them can change one. */
public final class RemoteSettings {
  public static final Setting<Permissions> ALLOW =
      new Setting<>(
          "skep.remote.allow",
          List.of(),
          "",
          Permissions::parse,
          "The [permissions](remote-users.md) of a server's users, separated by commas, or `all`.");

  public static final Setting<List<String>> PATHS =
      Setting.list(
          "skep.remote.paths",
          "Folders and file systems that a server's users may name, besides the warehouse.");

  public static final Setting<List<String>> CLASSES =
      Setting.list(
          "skep.remote.classes",
          "Classes that a server's users may name in DDL and in `reflect`; a last `*` is any text.");

  public static final Setting<List<String>> SETTINGS =
      Setting.list(
          "skep.remote.settings",
          "Keys that a server's users may set, besides those for tuning; a last `*` is any text.");

  public static final Setting<List<String>> BARRED_FUNCTIONS =
      Setting.list(
          "hive.server2.builtin.udf.blacklist", "Functions that a server's users may not call.");

  private RemoteSettings() {}

  /** Whether one of these lists has the name, or its beginning before a star. */
  public static boolean lists(Setting<List<String>> list, String name, Settings settings) {
    return settings.get(list).stream()
        .anyMatch(
            entry ->
                entry.endsWith("*")
                    ? name.startsWith(entry.substring(0, entry.length() - 1))
                    : name.equals(entry));
  }
}
