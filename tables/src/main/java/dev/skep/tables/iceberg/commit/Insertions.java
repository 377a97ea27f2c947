package dev.skep.tables.iceberg.commit;

import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * All that one statement inserts into one branch. No insert replaces the rows of another: a
 * partition that several reach gets the rows of all.
 */
final class Insertions {
  private final String branch;
  private final List<DataFile> added = new ArrayList<>();

  /** Each of these replaces what its partition held. */
  private final List<DataFile> replacing = new ArrayList<>();

  /** The rows that go even if none take their place. */
  private @Nullable Expression emptied;

  /**
   * What a statement read of the table that it overwrites. Rows that were added or deleted since
   * would be lost or come back, so they are conflicts.
   *
   * @param snapshot null if the table had none
   */
  record Read(@Nullable Snapshot snapshot) {}

  Insertions(String branch) {
    this.branch = branch;
  }

  void append(List<DataFile> files) {
    added.addAll(files);
  }

  void replacePartitions(List<DataFile> files) {
    replacing.addAll(files);
  }

  void overwrite(Expression rows, List<DataFile> files) {
    emptied = emptied == null ? rows : Expressions.or(emptied, rows);
    added.addAll(files);
  }

  /** One snapshot, unless static and dynamic overwrites are mixed with each other or appends. */
  void applyTo(Transaction transaction, @Nullable Read read) {
    boolean addsLast = !replacing.isEmpty() || emptied == null;
    if (emptied != null) {
      overwrite(transaction.newOverwrite(), emptied, addsLast ? List.of() : added, read);
    }
    if (!replacing.isEmpty()) {
      // A first step has checked the whole table, and would itself count as a conflict here.
      replace(transaction.newReplacePartitions(), read, emptied != null);
    }
    if (addsLast && !added.isEmpty()) {
      AppendFiles append = transaction.newAppend().toBranch(branch);
      added.forEach(append::appendFile);
      append.commit();
    }
  }

  private void overwrite(
      OverwriteFiles update, Expression rows, List<DataFile> files, @Nullable Read read) {
    update.toBranch(branch).overwriteByRowFilter(rows);
    files.forEach(update::addFile);
    if (read != null) {
      if (!replacing.isEmpty()) {
        update.conflictDetectionFilter(Expressions.alwaysTrue());
      }
      update.validateNoConflictingData().validateNoConflictingDeletes();
      if (read.snapshot() != null) {
        update.validateFromSnapshot(read.snapshot().snapshotId());
      }
    }
    update.commit();
  }

  private void replace(ReplacePartitions update, @Nullable Read read, boolean checkedAlready) {
    update.toBranch(branch);
    replacing.forEach(update::addFile);
    if (read != null && !checkedAlready) {
      update.validateNoConflictingData().validateNoConflictingDeletes();
      if (read.snapshot() != null) {
        update.validateFromSnapshot(read.snapshot().snapshotId());
      }
    }
    update.commit();
  }
}
