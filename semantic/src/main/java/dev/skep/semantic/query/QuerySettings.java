package dev.skep.semantic.query;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;

/** Settings that change what a query means. */
public final class QuerySettings {
  public static final Setting<Boolean> NULLS_LAST =
      Setting.flag(
          "hive.default.nulls.last",
          true,
          "Whether NULL sorts as the largest value, and not as the smallest.");

  public static final Setting<Boolean> ORDER_BY_POSITION =
      Setting.flag(
          "hive.orderby.position.alias",
          true,
          "Whether a number in ORDER BY means a column of the select list.");

  public static final Setting<Boolean> GROUP_BY_POSITION =
      Setting.flag(
          "hive.groupby.position.alias",
          false,
          "Whether a number in GROUP BY means a column of the select list.");

  public static final Setting<Boolean> BOTH_BY_POSITION =
      Setting.flag(
          "hive.groupby.orderby.position.alias",
          false,
          "Turns on both of the settings for positions.");

  public static final Setting<Boolean> QUALIFIED_HEADERS =
      Setting.flag(
          "hive.resultset.use.unique.column.names",
          true,
          "Whether the columns of SELECT * are headed table.column.");

  public static final Setting<String> COLUMN_PREFIX =
      Setting.text(
          "hive.autogen.columnalias.prefix.label",
          "_c",
          "What the name of a column without an alias starts with.");

  public static final Setting<Boolean> NAME_AFTER_CALL =
      Setting.flag(
          "hive.autogen.columnalias.prefix.includefuncname",
          false,
          "Whether a call without an alias is named after its function and arguments.");

  public static final Setting<Boolean> CARDINALITY_CHECK =
      Setting.flag(
          "hive.merge.cardinality.check",
          true,
          "Whether MERGE fails when several source rows match one row of the target.");

  public static final Setting<Boolean> DELETE_WHOLE_FILES =
      Setting.flag(
          "hive.optimize.delete.metadata.only",
          true,
          "Lets DELETE drop an Iceberg table's files unread if its condition holds for all their rows.");

  private QuerySettings() {}

  static boolean byPosition(Setting<Boolean> clause, Settings settings) {
    return settings.get(clause) || settings.get(BOTH_BY_POSITION);
  }
}
