package dev.skep.semantic.analyzer;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.transaction.CompactionKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a command can ask of one table's data. The table's layout decides what that means for files
 * and for the catalog, and notes it among the command's {@link Effects}.
 */
public interface TableData {
  /**
   * Records a new table, or one that gets another layout. Data that lies at its location becomes
   * its own.
   */
  void create();

  /** Refuses a place for the table's rows, or a partition's, whose files would be misread. */
  default void checkNewLocation(Storage storage) {}

  /** Removes the table, with the data that it owns. With {@code purge}, that skips the trash. */
  void drop(boolean purge);

  /** Moves the data to where the renamed table has it, if that is another place. */
  void rename(Table renamed);

  void addPartitions(List<Partition> partitions);

  /** Removes partitions, with their data if the table owns it. */
  void dropPartitions(List<Partition> partitions, boolean purge);

  void renamePartition(Partition partition, List<String> values);

  /** Hands partitions over to a table with the same columns. */
  void movePartitions(List<Partition> partitions, Table target);

  /** Deletes all rows of the table, or of the partitions that the clause names. */
  void truncate(PartitionSpec spec);

  /** Counts files, bytes and rows, and keeps the counts in the catalog. */
  void count(PartitionSpec spec);

  /** Adds files as they are, under their own names as far as those are free. */
  void load(List<FileEntry> files, PartitionSpec spec, boolean overwrite, boolean keepSources);

  /** The files that hold the rows of the table, or of the partitions that the clause names. */
  List<FileEntry> files(PartitionSpec spec);

  /** What SHOW PARTITIONS prints, for a table whose partitions are not in the catalog. */
  default Optional<List<String>> partitionNames() {
    return Optional.empty();
  }

  /** Compares the catalog's partitions with those that have data, among those that pass a test. */
  Drift drift(Predicate<List<String>> test, Warnings warnings);

  /** Rewrites the files of the partitions that pass the filter at once, without a queue. */
  default void compact(CompactionKind kind, ScanFilter partitions) {
    throw ErrorCode.UNSUPPORTED.raise("compacting this table at once");
  }

  /** Takes the place of a table of another layout, whose files become this one's. */
  default void takeOver(Table other) {
    throw ErrorCode.UNSUPPORTED.raise("converting " + other.name());
  }

  /** Makes a table that has this one's rows without a copy, and changes apart from it. */
  default void fork(Table copy) {
    throw ErrorCode.UNSUPPORTED.raise("a fork of this table");
  }

  default TableHistory history() {
    throw ErrorCode.INVALID_STATEMENT.raise(
        "only Iceberg tables have snapshots, branches and tags");
  }

  /**
   * @param unknown have data, but are not in the catalog
   * @param missing the values of those that are only in the catalog
   */
  record Drift(List<Partition> unknown, List<List<String>> missing) {}
}
