package dev.skep.semantic.transaction;

import dev.skep.semantic.catalog.TableName;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lock in Hive's terms, on a database, a table or a partition.
 *
 * @param write what the statement does to a transactional table under a write id, if anything
 * @param dynamic whether the partitions that it writes are known only when it commits
 */
public record TableLock(
    String database,
    @Nullable String table,
    @Nullable String partition,
    LockMode type,
    boolean transactional,
    @Nullable WriteKind write,
    boolean dynamic) {
  /** Not for a database's lock. */
  public TableName tableName() {
    return new TableName(database, Objects.requireNonNull(table));
  }

  @Override
  public String toString() {
    return database
        + (table == null ? "" : "." + table)
        + (partition == null ? "" : "/" + partition);
  }
}
