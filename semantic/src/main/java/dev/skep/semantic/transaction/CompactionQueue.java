package dev.skep.semantic.transaction;

import dev.skep.semantic.catalog.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A catalog's record of compactions: asked for, under way, to be cleaned after, and over. */
public interface CompactionQueue {
  /** What became of one id in ABORT COMPACTIONS. */
  record AbortOutcome(long id, String status, String message) {}

  /** Whether the statement itself does the work, and not a compactor that serves this catalog. */
  boolean leavesToClient(CompactionRequest request);

  /** Asks that compactor, and returns the request's id. */
  long enqueue(TableName table, @Nullable String partition, CompactionRequest request);

  /** Records that a transaction of this process has taken a compaction upon itself. */
  CompactionJob start(
      TableName table,
      @Nullable String partition,
      CompactionRequest request,
      long transaction,
      long highestWriteId);

  /** The new folders are in place, and the old ones still are. */
  void markCompacted(CompactionJob job);

  void markFailed(CompactionJob job, String reason);

  List<CompactionJob> readyForCleaning(TableName table);

  void markCleaned(CompactionJob job);

  List<CompactionStatus> list();

  /** Only a request that nobody has started on can be aborted. */
  List<AbortOutcome> abort(List<Long> ids);
}
