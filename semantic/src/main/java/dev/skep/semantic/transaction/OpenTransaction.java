package dev.skep.semantic.transaction;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One statement's transaction, as its catalog records it. */
public interface OpenTransaction extends AutoCloseable {
  /** Is 0 if the catalog does not record it. */
  long id();

  /**
   * What has been committed to each table by now, which no cleaner will remove while it is open.
   */
  Map<TableName, ValidWriteIds> snapshots(Set<TableName> tables);

  /** The same at each call for one table, which need not exist yet. */
  long writeId(TableName table);

  /** Comes before any file is published. Throws if the transaction has been aborted. */
  void prepare(List<PartitionWrites> writes);

  /**
   * Makes the published files visible, and unlocks. Throws if it was aborted, or conflicts. A
   * second call does nothing.
   */
  void commit();

  /** Aborts, unless it has committed. Never throws. */
  @Override
  void close();
}
