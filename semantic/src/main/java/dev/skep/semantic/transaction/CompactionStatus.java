package dev.skep.semantic.transaction;

import dev.skep.semantic.catalog.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A row of SHOW COMPACTIONS. Times are in milliseconds since 1970, and null is not known.
 *
 * @param worker a host and a thread, joined by a hyphen, as is {@code initiator}
 */
public record CompactionStatus(
    long id,
    TableName table,
    @Nullable String partition,
    String kind,
    String state,
    @Nullable String worker,
    @Nullable Long enqueued,
    @Nullable Long started,
    @Nullable Long ended,
    @Nullable String hadoopJob,
    @Nullable String error,
    @Nullable String initiator,
    @Nullable String pool,
    @Nullable Long transaction,
    @Nullable Long nextTransaction,
    @Nullable Long committed,
    @Nullable Long highestWriteId) {
  public static final String INITIATED = "initiated";
  public static final String WORKING = "working";
  public static final String READY_FOR_CLEANING = "ready for cleaning";
  public static final String SUCCEEDED = "succeeded";
  public static final String FAILED = "failed";
}
