package dev.skep.exec.hash;

import java.io.Serializable;
import java.util.List;

/**
 * The columns from which a state takes its rows.
 *
 * @param arguments {@link #NONE} for one of the {@link GroupState#constants}
 * @param filter a boolean column that must be true, or {@link #NONE}
 */
public record StateInput(List<Integer> arguments, int filter) implements Serializable {
  public static final int NONE = -1;
}
