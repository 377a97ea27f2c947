package dev.skep.session.compare;

import dev.skep.exec.value.ValueText;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the rows that have found no equal, by partition and column, and keeps a few. */
final class Differences {
  static final int EXAMPLES = 5;

  /** Of one key and side. Further ones count as being only in their table. */
  private static final int MOST_WAITING = 1000;

  private static final long WAITING_BYTES = 16 << 20;

  /** Of all columns together. */
  private static final int MOST_VALUES = 200_000;

  /** Two rows with one key. */
  record Change(RowCopies a, RowCopies b, List<Integer> columns) {}

  final ColumnPairing pairing;
  final Map<String, PartitionCounts> partitions = new TreeMap<>();

  /** With a key, by column, the pairs that differ in it. */
  final long[] changedColumns;

  /** Without one. */
  final List<UnmatchedValues> unmatchedValues = new ArrayList<>();

  final List<Change> changes = new ArrayList<>();
  final List<RowCopies> singles = new ArrayList<>();

  private final Tolerance tolerance;
  private final ZoneId zone;
  private final Deque<RowCopies> waitingA = new ArrayDeque<>();
  private final Deque<RowCopies> waitingB = new ArrayDeque<>();
  private final int[] singlesKept = new int[2];
  private long waitingBytes;
  private long family;

  Differences(ColumnPairing pairing, Tolerance tolerance, ZoneId zone) {
    this.pairing = pairing;
    this.tolerance = tolerance;
    this.zone = zone;
    List<ComparedColumn> columns = pairing.columns();
    changedColumns = new long[columns.size()];
    for (ComparedColumn column : pairing.key().isEmpty() ? columns : List.<ComparedColumn>of()) {
      unmatchedValues.add(
          new UnmatchedValues(
              column.holdsFloats() ? tolerance.reach() : 0, MOST_VALUES / columns.size()));
    }
  }

  /** Of the partition that a row's first values name. */
  PartitionCounts partition(List<@Nullable Object> values) {
    StringJoiner name = new StringJoiner("/");
    for (int i = 0; i < pairing.partitionColumns(); i++) {
      String value = values.get(i) == null ? Partition.NULL_VALUE : print(values, i);
      name.add(pairing.columns().get(i).name() + "=" + PartitionNames.escape(value));
    }
    return partitions.computeIfAbsent(name.toString(), PartitionCounts::new);
  }

  String print(List<@Nullable Object> values, int column) {
    return ValueText.print(values.get(column), pairing.columns().get(column).type(), zone);
  }

  PartitionCounts total() {
    PartitionCounts total = new PartitionCounts("all");
    partitions.values().forEach(total::add);
    return total;
  }

  /** Takes the rows of one key after another. */
  void add(RowCopies row) {
    if (pairing.key().isEmpty()) {
      countSingle(row);
      return;
    } else if (row.family != family) {
      finish();
      family = row.family;
    }
    Deque<RowCopies> others = waiting(row.side.other());
    while (row.unmatched > 0 && !others.isEmpty()) {
      RowCopies other = others.getFirst();
      countChange(row.side == Side.A ? row : other, row.side == Side.A ? other : row);
      if (other.unmatched == 0) {
        waitingBytes -= others.removeFirst().sizeInBytes();
      }
    }
    if (row.unmatched == 0) {
      return;
    } else if (waiting(row.side).size() < MOST_WAITING && waitingBytes < WAITING_BYTES) {
      waiting(row.side).addLast(row);
      waitingBytes += row.sizeInBytes();
    } else {
      countSingle(row);
    }
  }

  void finish() {
    for (Side side : Side.values()) {
      waiting(side).forEach(this::countSingle);
      waiting(side).clear();
    }
    waitingBytes = 0;
  }

  private Deque<RowCopies> waiting(Side side) {
    return side == Side.A ? waitingA : waitingB;
  }

  private void countChange(RowCopies a, RowCopies b) {
    long copies = Math.min(a.unmatched, b.unmatched);
    a.unmatched -= copies;
    b.unmatched -= copies;
    List<Integer> differing = new ArrayList<>();
    for (int i = 0; i < changedColumns.length; i++) {
      if (!tolerance.accepts(a.values.get(i), b.values.get(i))) {
        differing.add(i);
        changedColumns[i] += copies;
      }
    }
    if (!differing.isEmpty()) {
      partition(a.values).changed += copies;
      if (changes.size() < EXAMPLES) {
        changes.add(new Change(a, b, differing));
      }
    }
  }

  private void countSingle(RowCopies row) {
    partition(row.values).only[row.side.ordinal()] += row.unmatched;
    for (int i = 0; i < unmatchedValues.size(); i++) {
      unmatchedValues.get(i).add(row.values.get(i), row.side, row.unmatched);
    }
    if (singlesKept[row.side.ordinal()] < EXAMPLES) {
      singlesKept[row.side.ordinal()]++;
      singles.add(row);
    }
  }
}
