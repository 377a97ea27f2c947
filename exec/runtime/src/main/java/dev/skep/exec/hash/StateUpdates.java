package dev.skep.exec.hash;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds rows, or partial states, to the groups that a table has just found, a state at a time. */
public final class StateUpdates {
  private final GroupTable table;
  private final GroupLayout layout;
  private final List<StateInput> inputs;
  private final boolean merging;
  private final GroupedRows all;
  private final GroupedRows filtered;
  private final GroupedRows present;

  /**
   * The "seen" bits, by word, of the sums that have had a value in every row so far. Only new
   * groups need those set.
   */
  private final long[] seenByAll;

  private StateUpdates(GroupTable table, List<StateInput> inputs, boolean merging) {
    this.table = table;
    this.layout = table.layout();
    this.inputs = inputs;
    this.merging = merging;
    int[] found = table.index.found;
    all = new GroupedRows(found);
    filtered = new GroupedRows(new int[found.length]);
    present = new GroupedRows(new int[found.length]);
    seenByAll = new long[(inputs.size() + 63) / 64];
    for (int state = 0; state < inputs.size() && !layout.keys().isEmpty(); state++) {
      GroupState.Kind kind = layout.states().get(state).kind();
      if (kind == GroupState.Kind.SUM || kind == GroupState.Kind.DECIMAL_SUM) {
        seenByAll[state / Long.SIZE] |= 1L << state;
      }
    }
  }

  public static StateUpdates ofRows(GroupTable table, List<StateInput> inputs) {
    return new StateUpdates(table, inputs, false);
  }

  /** For batches of the layout's {@link GroupLayout#partialTypes}. */
  public static StateUpdates ofPartials(GroupTable table) {
    int keys = table.layout().keys().size();
    List<StateInput> inputs =
        IntStream.range(0, table.layout().states().size())
            .mapToObj(state -> new StateInput(List.of(keys + state), StateInput.NONE))
            .toList();
    return new StateUpdates(table, inputs, true);
  }

  /** Adds the run of rows for which the table last gave groups. */
  public void apply(Batch batch, int from, int count) {
    all.number(from, count);
    int lastFilter = StateInput.NONE;
    for (int state = 0; state < inputs.size(); state++) {
      int filter = inputs.get(state).filter();
      if (filter != StateInput.NONE && filter != lastFilter) {
        filtered.keepTrue(all, (LongVector) batch.column(filter));
        lastFilter = filter;
      }
      update(state, batch, filter == StateInput.NONE ? all : filtered);
    }
    for (int word = 0; word < seenByAll.length; word++) {
      setBitsOfNewGroups(layout.seenOffset(word * Long.SIZE), seenByAll[word]);
    }
  }

  private void update(int state, Batch batch, GroupedRows passed) {
    GroupState.Kind kind = layout.states().get(state).kind();
    List<Integer> arguments = inputs.get(state).arguments();
    int offset = layout.stateOffset(state);
    GroupedRows rows =
        kind == GroupState.Kind.ACCUMULATOR ? passed : withoutNulls(passed, batch, arguments);
    switch (kind) {
      case ACCUMULATOR -> accumulate(rows, state, batch);
      case COUNT -> {
        if (merging) {
          sum(rows, offset, ((LongVector) batch.column(arguments.get(0))).values);
        } else {
          count(rows, offset);
        }
      }
      case SUM, DECIMAL_SUM -> {
        sum(rows, offset, kind, batch.column(arguments.get(0)));
        if (rows.count < all.count) {
          seenByAll[state / Long.SIZE] &= ~(1L << state);
        }
        if ((seenByAll[state / Long.SIZE] & 1L << state) == 0) {
          setBits(rows, layout.seenOffset(state), 1L << state);
        }
      }
      case MIN, MAX ->
          new ExtremeState(
                  offset,
                  layout.seenOffset(state),
                  1L << state,
                  kind == GroupState.Kind.MAX ? 1 : -1)
              .update(table, rows, batch.column(arguments.get(0)));
    }
  }

  private GroupedRows withoutNulls(GroupedRows passed, Batch batch, List<Integer> columns) {
    GroupedRows rows = passed;
    for (int column : columns) {
      boolean[] nulls = column == StateInput.NONE ? null : batch.column(column).nulls;
      if (nulls != null) {
        present.keepPresent(rows, nulls);
        rows = present;
      }
    }
    return rows;
  }

  private void setBits(GroupedRows rows, int offset, long bits) {
    long[] entries = table.index.entries;
    int count = layout.keys().isEmpty() ? Math.min(1, rows.count) : rows.count;
    for (int i = 0; i < count; i++) {
      entries[rows.entries[i] + offset] |= bits;
    }
  }

  private void setBitsOfNewGroups(int offset, long bits) {
    long[] entries = table.index.entries;
    for (int group = table.oldGroups + 1; bits != 0 && group <= table.size(); group++) {
      entries[group * layout.width() + offset] |= bits;
    }
  }

  private void count(GroupedRows rows, int offset) {
    long[] entries = table.index.entries;
    if (layout.keys().isEmpty()) {
      entries[layout.width() + offset] += rows.count;
      return;
    }
    for (int i = 0; i < rows.count; i++) {
      entries[rows.entries[i] + offset]++;
    }
  }

  private void sum(GroupedRows rows, int offset, GroupState.Kind kind, Vector vector) {
    if (vector instanceof DoubleVector doubles) {
      sum(rows, offset, doubles.values);
    } else if (vector instanceof WideVector wide) {
      sumDecimals(rows, offset, wide.high, wide.low);
    } else if (kind == GroupState.Kind.DECIMAL_SUM) {
      sumDecimals(rows, offset, ((LongVector) vector).values);
    } else {
      sum(rows, offset, ((LongVector) vector).values);
    }
  }

  private void sum(GroupedRows rows, int offset, long[] values) {
    long[] entries = table.index.entries;
    for (int i = 0; i < rows.count; i++) {
      entries[rows.entries[i] + offset] += values[rows.numbers[i]];
    }
  }

  private void sum(GroupedRows rows, int offset, double[] values) {
    long[] entries = table.index.entries;
    for (int i = 0; i < rows.count; i++) {
      int at = rows.entries[i] + offset;
      double sum = Double.longBitsToDouble(entries[at]) + values[rows.numbers[i]];
      entries[at] = Double.doubleToRawLongBits(sum);
    }
  }

  private void sumDecimals(GroupedRows rows, int offset, long[] values) {
    long[] entries = table.index.entries;
    for (int i = 0; i < rows.count; i++) {
      DecimalSumState.add(entries, rows.entries[i] + offset, values[rows.numbers[i]]);
    }
  }

  private void sumDecimals(GroupedRows rows, int offset, long[] high, long[] low) {
    long[] entries = table.index.entries;
    for (int i = 0; i < rows.count; i++) {
      int row = rows.numbers[i];
      DecimalSumState.add(entries, rows.entries[i] + offset, high[row], low[row]);
    }
  }

  private void accumulate(GroupedRows rows, int state, Batch batch) {
    List<Integer> columns = inputs.get(state).arguments();
    @Nullable Vector[] vectors = new Vector[columns.size()];
    @Nullable Object[] arguments = new Object[columns.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = columns.get(i) == StateInput.NONE ? null : batch.column(columns.get(i));
      arguments[i] = layout.states().get(state).constants().get(i);
    }
    int number = layout.stateOffset(state);
    for (int i = 0; i < rows.count; i++) {
      for (int argument = 0; argument < vectors.length; argument++) {
        Vector vector = vectors[argument];
        if (vector != null) {
          arguments[argument] = Values.retain(vector.get(rows.numbers[i]));
        }
      }
      Accumulator accumulator = table.accumulator(rows.entries[i], number);
      long before = accumulator.sizeInBytes();
      if (merging) {
        accumulator.merge(arguments[0]);
      } else {
        accumulator.add(arguments);
      }
      table.grew(before, accumulator.sizeInBytes());
    }
  }
}
