package dev.skep.tables.transaction;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.transaction.CompactionJob;
import dev.skep.semantic.transaction.CompactionQueue;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.CompactionStatus;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.Compactor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One ALTER TABLE ... COMPACT of a transactional table. All its partitions' new folders are
 * published in one commit, and bear the transaction's id so that readers see all or none of them.
 *
 * @param partitions none if the table is not partitioned
 */
public record CompactionRun(
    Table table, List<Partition> partitions, CompactionRequest request, Compactor compactor) {
  private static final long PAUSE_MILLIS = 100;
  private static final int PAUSES_BETWEEN_LOOKS = 20;

  /**
   * @param publish moves the planned files into place, and then runs what it is given before the
   *     transaction commits
   */
  public void run(
      StatementTransaction transaction,
      FilePlan files,
      TaskEnvironment environment,
      Consumer<Runnable> publish) {
    CompactionQueue queue = transaction.store().compactions();
    if (!table.temporary() && !queue.leavesToClient(request)) {
      Set<Long> ids = new HashSet<>();
      parts().forEach(part -> ids.add(queue.enqueue(table.name(), name(part), request)));
      transaction.commit();
      if (request.waits()) {
        await(queue, ids, environment);
      }
      return;
    }
    ValidWriteIds ids = transaction.snapshot(table).forCompaction();
    long visibilityId = table.temporary() ? 0 : transaction.id();
    List<CompactionJob> jobs = new ArrayList<>();
    try {
      for (Partition part : parts()) {
        if (!table.temporary()) {
          jobs.add(
              queue.start(table.name(), name(part), request, visibilityId, ids.highWatermark()));
        }
        compactor.compact(
            part, request.kind(), ids, visibilityId, request.properties(), files, environment);
      }
      publish.accept(() -> jobs.forEach(queue::markCompacted));
    } catch (RuntimeException failure) {
      try {
        String reason = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        jobs.forEach(job -> queue.markFailed(job, reason));
      } catch (SkepException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      }
      throw failure;
    }
  }

  private List<@Nullable Partition> parts() {
    return table.isPartitioned() ? new ArrayList<>(partitions) : Collections.singletonList(null);
  }

  private @Nullable String name(@Nullable Partition partition) {
    return partition == null ? null : PartitionNames.of(table, partition.values());
  }

  private void await(CompactionQueue queue, Set<Long> ids, TaskEnvironment environment) {
    while (true) {
      List<CompactionStatus> own =
          queue.list().stream().filter(each -> ids.contains(each.id())).toList();
      if (own.stream().noneMatch(CompactionRun::isUnfinished)) {
        own.forEach(this::checkNotFailed);
        return;
      }
      for (int pauses = 0; pauses < PAUSES_BETWEEN_LOOKS; pauses++) {
        if (environment.cancelled().getAsBoolean() || Thread.currentThread().isInterrupted()) {
          throw ErrorCode.CANCELLED.raise();
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
      }
    }
  }

  private void checkNotFailed(CompactionStatus status) {
    if (status.state().equals(CompactionStatus.FAILED)) {
      throw ErrorCode.COMMAND_FAILED.raise(
          "compacting " + table.name(),
          "see the log of Hive's compactor for the id " + status.id());
    }
  }

  private static boolean isUnfinished(CompactionStatus status) {
    return List.of(CompactionStatus.INITIATED, CompactionStatus.WORKING).contains(status.state());
  }
}
