package dev.skep.exec.kernel;

import dev.skep.exec.hash.JoinProbe;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a join's matches for a whole batch ahead of the fused loop, where its keys are columns of
 * the kernel's input. Rows that the join would drop can go here, before their other columns are
 * decoded.
 */
public final class KeyLookup {
  /** The rows that go on to the loop. */
  public enum Keep {
    ALL,
    MATCHED,
    UNMATCHED
  }

  /**
   * Gives each task its own.
   *
   * @param broadcast null in a shuffle join, whose table is the {@link JoinSide}'s
   */
  public record Plan(@Nullable BroadcastTable broadcast, List<Integer> columns, Keep keep)
      implements Resource {
    @Override
    public Object open(TaskContext context) {
      JoinSide side = new JoinSide();
      side.table = broadcast == null ? null : broadcast.open(context);
      return new KeyLookup(this, side);
    }
  }

  /** For each selected row of the batch, the table's first row with its key, or -1. */
  public int[] firsts = new int[0];

  private final Plan plan;
  private final JoinProbe probe = new JoinProbe();
  private JoinSide side;

  private KeyLookup(Plan plan, JoinSide side) {
    this.plan = plan;
    this.side = side;
  }

  /** Makes the lookup of a shuffle join follow the tables that come and go. */
  void follow(JoinSide shuffled) {
    side = plan.broadcast() == null ? shuffled : side;
  }

  /** Keeps, at the front of {@code rows}, those that go on; returns how many. */
  int select(Batch batch, int[] rows, int count) {
    if (firsts.length < batch.size()) {
      firsts = new int[rows.length];
    }
    Vector[] keys = new Vector[plan.columns().size()];
    for (int key = 0; key < keys.length; key++) {
      keys[key] = batch.column(plan.columns().get(key), rows, count);
    }
    probe.find(Objects.requireNonNull(side.table), keys, rows, count, firsts);
    return plan.keep() == Keep.ALL ? count : keep(rows, count, plan.keep() == Keep.MATCHED ? 1 : 0);
  }

  private int keep(int[] rows, int count, int matched) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += (firsts[row] >>> 31) ^ matched;
    }
    return kept;
  }
}
