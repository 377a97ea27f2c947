package dev.skep.semantic.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import java.util.Comparator;
import java.util.List;

/**
 * What makes a table a materialized view. Its rows are stored and read like any table's, but only
 * its query may write them.
 *
 * @param query whose {@link View#queryColumns} are the table's columns, in the table's order
 * @param rewriteEnabled whether Hive may answer other queries from it. Skep never does.
 * @param sources the tables that the query reads, by name
 * @param snapshot which versions of the sources the rows came from, as the JSON by which Hive
 *     judges whether they are outdated; empty if that is not known
 */
public record Materialization(
    View query, boolean rewriteEnabled, List<TableName> sources, String snapshot) {
  /** Hive's name for this type of table. */
  public static final String TYPE = "MATERIALIZED_VIEW";

  public Materialization {
    sources =
        sources.stream().distinct().sorted(Comparator.comparing(TableName::toString)).toList();
  }

  /** Refuses a materialized view as the target of a statement that changes rows. */
  public static void refuseWrite(Table table, Position position) {
    if (table.materialization() != null) {
      throw ErrorCode.INVALID_STATEMENT.at(
          position,
          table.name()
              + " is a materialized view, whose rows only ALTER MATERIALIZED VIEW ... REBUILD changes");
    }
  }

  public Materialization withRewriteEnabled(boolean enabled) {
    return new Materialization(query, enabled, sources, snapshot);
  }

  public Materialization builtFrom(List<TableName> tables, String versions) {
    return new Materialization(query, rewriteEnabled, tables, versions);
  }
}
