package dev.skep.semantic.transaction;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The transactions of all who share a catalog. */
public interface TransactionStore {
  /** Opens a transaction. A catalog that grants locks itself waits for them here. */
  OpenTransaction begin(TransactionRequest request);

  /** Whether {@link #begin} holds back other engines and machines. */
  boolean grantsLocks();

  /** What has been committed to each table, at one moment. */
  Map<TableName, ValidWriteIds> snapshots(Set<TableName> tables);

  /** Those that are open, or aborted and not yet forgotten. */
  List<TransactionStatus> transactions();

  List<LockStatus> locks();

  CompactionQueue compactions();

  /** Passes over ids that are not open. */
  void abort(List<Long> ids);
}
