package dev.skep.tables.layout;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ScanField;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.analyzer.TableVersion;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.SourceVersions;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.FilePlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a table's rows lie in files. Analyzers, rules and the stage planner never ask which layout a
 * table has. An instance serves one statement, and gives it one view of each table.
 */
public interface TableLayout {
  /** The partitions whose boxed values pass the test. No file is looked at. */
  List<Partition> partitions(Table table, Predicate<List<@Nullable Object>> test);

  /** What a scan reads; one entry for a table that is not partitioned. */
  List<PartitionFiles> files(TableHandle handle);

  /**
   * The columns that this layout adds to a table. Their names are in lower case and hold two
   * underscores in a row, and their values come from the files' readings.
   */
  default List<ScanField> virtualColumns(Table table) {
    return List.of();
  }

  /** The version of a table that this statement's scans read, if the layout has versions. */
  default SourceVersions versionRead(Table table) {
    return SourceVersions.UNKNOWN;
  }

  /** Whether a materialized view of this layout tells the catalog which tables it has read. */
  default boolean recordsSources() {
    return true;
  }

  /** Whether {@link #files} heeds a handle's filter. */
  default boolean skipsFiles() {
    return false;
  }

  /** Whether files find a column by a number of its own, whatever its name and place. */
  default boolean numbersColumns() {
    return false;
  }

  /** The table as it was, or one of its branches or metadata tables. */
  default Table version(Table table, TableVersion version) {
    throw ErrorCode.INVALID_STATEMENT.raise(
        table.name() + " has no snapshots, branches or metadata tables; only Iceberg tables do");
  }

  /** How rows must reach the tasks that write them. */
  RowArrangement arrangement(Target.IntoTable target);

  /**
   * Begins to write a table that is locked.
   *
   * @param id tells this write's notes from those of the statement's other writes
   */
  TableWriter writer(Target.IntoTable target, int id, FilePlan files);

  /** Serves UPDATE, DELETE and MERGE. */
  default RowChanges changes(Table table) {
    throw ErrorCode.UNSUPPORTED.raise("changing the rows of " + table.name());
  }

  /** Present if the table's writes pile up until a compaction merges them. */
  default Optional<Compactor> compactor(Table table) {
    return Optional.empty();
  }

  /** Whether a change can delete just these rows as {@link Target.Changes#wholeFiles}. */
  default boolean deletesWholeFiles(Table table, ScanFilter rows) {
    return false;
  }

  /** Serves a command, whose changes are only noted. */
  TableData data(Table table, PendingChanges changes);

  /**
   * Notes a table's new definition.
   *
   * @param renamed new names of columns, by their old ones
   */
  default void redefine(Table changed, Map<String, String> renamed, PendingChanges changes) {
    changes.inCatalog(new CatalogChange.PutTable(changed));
  }

  /** Judges the evidence that this layout gave to {@link CommitAttempts} in a process that died. */
  default CommitAttempts.Verdict settle(TableName table, String evidence) {
    throw new IllegalStateException("this layout commits through the journal");
  }
}
