package dev.skep.hooks;

import dev.skep.exec.api.PublicApi;
import dev.skep.semantic.catalog.TableName;
import java.util.List;

/**
 * The table columns that one written column's values are made of. Columns that only filter, join or
 * order the rows are not among them.
 *
 * @param target "db.table", a folder's URI, or {@link #RESULT}
 */
@PublicApi
public record ColumnLineage(String target, String column, List<Origin> origins) {
  /** The target of the rows that go back to the user. */
  public static final String RESULT = "result";

  /** A column that is read. */
  public record Origin(TableName table, String column, Derivation derivation) {
    @Override
    public String toString() {
      return table + "." + column;
    }
  }

  /** The most that happens to a value on its way, from the least to the greatest. */
  public enum Derivation {
    IDENTITY,
    TRANSFORMATION,
    AGGREGATION
  }
}
