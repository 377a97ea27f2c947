package dev.skep.hooks.builtin;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.List;

/** The settings of the hooks that ship. */
public final class BuiltInHookSettings {
  static final Setting<List<String>> PARTITION_FILTER =
      Setting.list(
          "skep.guard.require.partition.filter",
          "Tables, as `db.table` with `*` for any text, that `PolicyGuard` lets nobody scan whole.");

  static final Setting<List<String>> FORBIDDEN_STATEMENTS =
      Setting.list(
          "skep.guard.forbid.statements",
          "Operations that `PolicyGuard` refuses, such as `DROPTABLE`, `DELETE` or `ALTERTABLE_*`.");

  static final Setting<List<String>> FORBIDDEN_DATABASES =
      Setting.list(
          "skep.guard.forbid.databases", "Databases that `PolicyGuard` lets nobody read or write.");

  static final Setting<List<String>> READ_ONLY_DATABASES =
      Setting.list(
          "skep.guard.readonly.databases", "Databases that `PolicyGuard` lets nobody write.");

  static final Setting<String> ROW_FILTER =
      Setting.text(
          "skep.row.filter.DB.TABLE", "", "The condition that `RowFilter` puts on a table.");

  static final Setting<String> AUDIT_FILE =
      Setting.text("skep.audit.file", "", "The local file to which `AuditLog` appends.");

  static final Setting<String> LINEAGE_DESTINATION =
      Setting.text(
          "skep.lineage.destination",
          "",
          "The local file, or the HTTP endpoint, that gets the events of `OpenLineageEvents`.");

  static final Setting<String> LINEAGE_NAMESPACE =
      Setting.text("skep.lineage.namespace", "skep", "The namespace of OpenLineage jobs.");

  static final Setting<String> LINEAGE_JOB =
      Setting.text(
              "skep.lineage.job",
              "",
              "The start of OpenLineage job names, which go on with the operation and its target.")
          .alsoNamed("mapreduce.job.name", "mapred.job.name");

  static final Setting<String> LINEAGE_SECRET =
      Setting.text("skep.lineage.secret", "", "A bearer token for the OpenLineage endpoint.");

  private BuiltInHookSettings() {}

  static String required(Settings settings, Setting<String> setting) {
    String value = settings.get(setting).strip();
    if (value.isEmpty()) {
      throw new IllegalStateException(setting.key() + " is not set");
    }
    return value;
  }
}
