package dev.skep.tables.iceberg.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.iceberg.catalog.IcebergErrors;
import java.util.function.Consumer;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.ValidationException;

/**
 * One statement's commit to one table. Iceberg's library swaps the metadata, and after a lost race
 * checks the changes against the winner's and tries again.
 */
public final class TableCommit {
  private final Table table;
  private boolean perhapsCommitted;

  public TableCommit(Table table) {
    this.table = table;
  }

  /** The branch that the statement writes. */
  public static String branch(Table table) {
    return IcebergRecord.branch(table).orElse(SnapshotRef.MAIN_BRANCH);
  }

  /** Commits all that {@code changes} does to the transaction, or none of it. */
  public void run(Transaction transaction, Consumer<Transaction> changes) {
    try {
      changes.accept(transaction);
      perhapsCommitted = true;
      transaction.commitTransaction();
    } catch (RuntimeException e) {
      // Only these failures are known to have changed nothing.
      perhapsCommitted &= !(e instanceof CleanableFailure || e instanceof AlreadyExistsException);
      if (e instanceof ValidationException) {
        throw ErrorCode.COMMIT_FAILED
            .raise(
                "it conflicts with what %s holds now, and changed nothing: %s"
                    .formatted(table.name(), e.getMessage()))
            .causedBy(e);
      }
      throw IcebergErrors.translate(table, e);
    }
  }

  /** False only if no snapshot can list the new files. */
  public boolean perhapsCommitted() {
    return perhapsCommitted;
  }
}
