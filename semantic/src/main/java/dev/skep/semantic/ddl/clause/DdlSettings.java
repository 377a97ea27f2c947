package dev.skep.semantic.ddl.clause;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;

/** Settings of DDL statements. */
public final class DdlSettings {
  public static final Setting<String> DEFAULT_FORMAT =
      Setting.text(
          "hive.default.fileformat", "textfile", "The format of a table without STORED AS.");

  public static final Setting<String> DEFAULT_MANAGED_FORMAT =
      Setting.text(
          "hive.default.fileformat.managed",
          "none",
          "The same for a table that is not EXTERNAL; with none, `hive.default.fileformat` applies.");

  public static final Setting<String> MATERIALIZED_VIEW_FORMAT =
      Setting.text("hive.materializedview.fileformat", "orc", "The same for a materialized view.");
  public static final Setting<String> DEFAULT_HANDLER =
      Setting.text(
          "hive.default.storage.handler.class",
          "",
          "With Iceberg's handler, a table that names no format is `STORED BY ICEBERG`.");

  public static final Setting<Boolean> CREATE_AS_ACID =
      Setting.flag(
              "hive.create.as.acid",
              false,
              "Makes new managed ORC tables full ACID, if `hive.support.concurrency` is on and `hive.txn.manager` is DbTxnManager.")
          .alsoNamed("metastore.create.as.acid");
  public static final Setting<Boolean> CREATE_AS_INSERT_ONLY =
      Setting.flag(
          "hive.create.as.insert.only",
          false,
          "Makes new managed tables insert-only transactional, unless they become full ACID.");
  public static final Setting<Boolean> IGNORE_MISSING =
      Setting.flag(
          "hive.exec.drop.ignorenonexistent",
          true,
          "Lets DROP of a table, view, partition or function that does not exist succeed.");

  public static final Setting<Boolean> CHECK_TYPE_CHANGES =
      Setting.flag(
              "hive.metastore.disallow.incompatible.col.type.changes",
              true,
              "Refuses to give a column a type that its old values do not convert to.")
          .alsoNamed("metastore.disallow.incompatible.col.type.changes");

  public static final Setting<Boolean> PARTITION_COLUMNS_APART =
      Setting.flag(
          "hive.display.partition.cols.separately",
          true,
          "Makes DESCRIBE list the partition columns again under a heading.");

  public static final Setting<Boolean> CHECK_LOADED_FILES =
      Setting.flag(
          "hive.fileformat.check",
          true,
          "Makes LOAD refuse a file whose first bytes are not of the table's format.");

  public static final Setting<Boolean> DECODE_PARTITION_NAMES =
      Setting.flag(
          "hive.decode.partition.name",
          false,
          "SHOW PARTITIONS prints values as they are, not as they are escaped in paths.");

  private DdlSettings() {}

  /** Whether a DROP may find nothing to drop. */
  public static boolean toleratesMissing(AstNode drop, Settings settings) {
    return drop.has(AstKind.TOK_IFEXISTS) || settings.get(IGNORE_MISSING);
  }
}
