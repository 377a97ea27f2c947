package dev.skep.exec.scan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The writes to a transactional table that one statement sees: all up to a high watermark, but for
 * those that were open or aborted when it looked.
 */
public final class ValidWriteIds implements Serializable {
  private static final long serialVersionUID = 1;

  private final long highWatermark;

  /** The open and the aborted ids. Like the other arrays, it is sorted. */
  private final long[] invalid;

  private final long[] aborted;
  private final long firstOpen;
  private final long lastTransaction;
  private final long[] uncommittedTransactions;
  private final long[] abortedTransactions;

  /**
   * @param lastTransaction the latest that had begun, on any table
   * @param uncommittedTransactions those up to it that were open or aborted
   */
  public ValidWriteIds(
      long highWatermark,
      Collection<Long> open,
      Collection<Long> aborted,
      long lastTransaction,
      Collection<Long> uncommittedTransactions) {
    this.highWatermark = highWatermark;
    this.invalid = sorted(Stream.concat(open.stream(), aborted.stream()));
    this.aborted = sorted(aborted.stream());
    this.firstOpen = open.stream().mapToLong(id -> id).min().orElse(Long.MAX_VALUE);
    this.lastTransaction = lastTransaction;
    this.uncommittedTransactions = sorted(uncommittedTransactions.stream());
    this.abortedTransactions = new long[0];
  }

  private ValidWriteIds(ValidWriteIds other, long highWatermark, long[] abortedTransactions) {
    this.highWatermark = highWatermark;
    this.invalid = other.invalid;
    this.aborted = other.aborted;
    this.firstOpen = other.firstOpen;
    this.lastTransaction = other.lastTransaction;
    this.uncommittedTransactions = other.uncommittedTransactions;
    this.abortedTransactions = abortedTransactions;
  }

  /** For a table whose writes and compactions have all been committed. */
  public static ValidWriteIds upTo(long highWatermark) {
    return new ValidWriteIds(highWatermark, List.of(), List.of(), Long.MAX_VALUE, List.of());
  }

  public long highWatermark() {
    return highWatermark;
  }

  public boolean isValid(long writeId) {
    return writeId <= highWatermark && Arrays.binarySearch(invalid, writeId) < 0;
  }

  public boolean isAborted(long writeId) {
    return Arrays.binarySearch(aborted, writeId) >= 0;
  }

  /** Here and below, both bounds count. */
  public boolean anyValid(long min, long max) {
    long last = Math.min(max, highWatermark);
    return min <= last && count(invalid, min, last) <= last - min;
  }

  public boolean allValid(long min, long max) {
    return max <= highWatermark && count(invalid, min, max) == 0;
  }

  public boolean allAborted(long min, long max) {
    return count(aborted, min, max) > max - min;
  }

  /**
   * Whether a compacted base may be read. It holds all committed writes up to its id, so none of
   * them may be one that this statement must not see. The base of an overwrite need only be valid.
   */
  public boolean isValidBase(long writeId) {
    return writeId <= highWatermark && writeId < firstOpen;
  }

  /** Whether the compaction that ends a folder's name with this id had committed; 0 is none. */
  public boolean isVisible(long transaction) {
    return transaction <= 0
        || (transaction <= lastTransaction
            && Arrays.binarySearch(uncommittedTransactions, transaction) < 0);
  }

  /** Whether that compaction was aborted. Its folders must go before the catalog forgets that. */
  public boolean isNeverVisible(long transaction) {
    return Arrays.binarySearch(abortedTransactions, transaction) >= 0;
  }

  /** Stops below the first open write, whose folder would be hidden by a later one's compaction. */
  public ValidWriteIds forCompaction() {
    return notAbove(firstOpen - 1);
  }

  public ValidWriteIds notAbove(long writeId) {
    return new ValidWriteIds(this, Math.min(highWatermark, writeId), abortedTransactions);
  }

  /** Says which of the uncommitted transactions will never commit. */
  public ValidWriteIds withAbortedTransactions(Collection<Long> transactions) {
    return new ValidWriteIds(this, highWatermark, sorted(transactions.stream()));
  }

  /** Whether a write has been committed since an earlier look at the same table. */
  public boolean seesMoreThan(ValidWriteIds earlier) {
    return anyValid(earlier.highWatermark + 1, highWatermark)
        || LongStream.of(earlier.invalid).anyMatch(id -> isValid(id) && !earlier.isAborted(id));
  }

  /** As Hive writes such a list after a table's name: watermark, first open, open, aborted. */
  public String toHiveText() {
    return String.join(
        ":",
        Long.toString(highWatermark),
        Long.toString(firstOpen),
        joined(LongStream.of(invalid).filter(id -> !isAborted(id))),
        joined(LongStream.of(aborted)));
  }

  private static String joined(LongStream ids) {
    return ids.mapToObj(Long::toString).collect(Collectors.joining(","));
  }

  @Override
  public String toString() {
    return "up to " + highWatermark + " without " + Arrays.toString(invalid);
  }

  private static long[] sorted(Stream<Long> ids) {
    return ids.mapToLong(id -> id).sorted().distinct().toArray();
  }

  private static int count(long[] ids, long min, long max) {
    int from = Arrays.binarySearch(ids, min);
    int to = Arrays.binarySearch(ids, max);
    return (to < 0 ? -to - 1 : to + 1) - (from < 0 ? -from - 1 : from);
  }
}
