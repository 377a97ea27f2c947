package dev.skep.exec.kernel;

import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.task.TaskContext;
import org.jspecify.annotations.Nullable;

/** The table that a shuffle join's kernel probes at the moment, and which of its rows matched. */
public final class JoinSide {
  public @Nullable JoinTable table;
  public boolean[] matched = new boolean[0];

  /** Gives each task its own. */
  public record Fresh() implements Resource {
    @Override
    public Object open(TaskContext context) {
      return new JoinSide();
    }
  }
}
