package dev.skep.exec.kernel;

import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.task.TaskContext;
import org.jspecify.annotations.Nullable;

/** The table that a shuffle join's kernel probes at the moment, and which of its rows matched. */
public final class JoinSide {
  public @Nullable JoinTable table;
  public boolean[] matched = new boolean[0];

  /**
   * While a build side is probed a chunk at a time, which rows of the probed batch have matched in
   * any chunk so far. Null if the table is the whole build side.
   */
  public boolean @Nullable [] found;

  /** Whether more chunks follow, so that a row without a match may yet get one. */
  public boolean moreChunks;

  /** Gives each task its own. */
  public record Fresh() implements Resource {
    @Override
    public Object open(TaskContext context) {
      return new JoinSide();
    }
  }
}
