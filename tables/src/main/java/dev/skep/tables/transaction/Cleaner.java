package dev.skep.tables.transaction;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.transaction.CompactionJob;
import dev.skep.semantic.transaction.CompactionQueue;
import dev.skep.tables.files.ProtectedDirectories;
import dev.skep.tables.layout.Compactor;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the folders that compactions and overwrites have made obsolete in one table. It does so
 * only at a moment when nobody reads the table, since whoever starts later has no use for them. It
 * needs no journal: nobody reads what it leaves half deleted.
 */
public record Cleaner(
    Table table,
    Compactor compactor,
    Catalog catalog,
    ProtectedDirectories others,
    StatementTransaction transaction,
    Settings settings) {
  /**
   * Cleans some partitions, and those whose compactions had to leave that for later.
   *
   * @param partitions the values of each; one empty list for a table that is not partitioned
   * @param excludeReaders tries to keep this machine's queries out, without waiting
   */
  public void clean(Collection<List<String>> partitions, BooleanSupplier excludeReaders) {
    CompactionQueue queue = transaction.store().compactions();
    List<CompactionJob> pending =
        table.temporary() ? List.of() : queue.readyForCleaning(table.name());
    if (pending.isEmpty() && partitions.isEmpty()) {
      return;
    }
    // The snapshot comes first, so that whoever escapes the test below has a later one.
    ValidWriteIds ids = transaction.latest(table);
    boolean readElsewhere = !table.temporary() && transaction.store().grantsLocks();
    boolean unread = readElsewhere ? transaction.isAlone() : excludeReaders.getAsBoolean();
    if (!unread) {
      return;
    }
    Set<@Nullable String> mixed = new HashSet<>();
    for (Partition partition : due(partitions, pending)) {
      deleteObsolete(partition, ids);
      if (readElsewhere && compactor.mixesWrites(partition, ids)) {
        mixed.add(partition == null ? null : PartitionNames.of(table, partition.values()));
      }
    }
    // A Metastore then forgets the aborted writes up to the job's, whose rows must all be gone.
    pending.stream()
        .filter(
            job -> job.highestWriteId() <= ids.highWatermark() && !mixed.contains(job.partition()))
        .forEach(queue::markCleaned);
  }

  /** For a statement that has the table to itself. */
  public void deleteObsolete(@Nullable Partition partition, ValidWriteIds ids) {
    compactor
        .obsolete(partition, ids, others)
        .forEach(path -> Volume.of(path, settings).delete(path));
  }

  private List<@Nullable Partition> due(
      Collection<List<String>> partitions, List<CompactionJob> pending) {
    if (!table.isPartitioned()) {
      return Collections.singletonList(null);
    }
    Set<List<String>> values = new HashSet<>(partitions);
    Set<@Nullable String> names = new HashSet<>();
    pending.forEach(job -> names.add(job.partition()));
    return Collections.<@Nullable Partition>unmodifiableList(
        names.isEmpty()
            ? catalog.findPartitions(table, List.copyOf(values))
            : catalog.partitions(
                table,
                each -> values.contains(each) || names.contains(PartitionNames.of(table, each))));
  }
}
