package dev.skep.compiler.optimizer.join;

import java.util.List;

/**
 * One way to join a set of a cluster's inputs.
 *
 * @param inputs a bit for each
 * @param width the bytes of a row
 * @param sides none for a single input, else the left and the right
 */
record JoinTree(long inputs, double rows, double width, double cost, List<JoinTree> sides) {
  private static final double BUILD_COST = 4;
  private static final double BUILD_COST_PER_BYTE = 1 / 32.0;

  /** Low, since a filter made of the build side's keys drops most rows that have no match. */
  private static final double PROBE_COST = 0.3;

  private static final double PAIR_COST = 0.5;

  /** The planner keeps the smaller side in memory, whichever it is. */
  static JoinTree join(JoinTree left, JoinTree right, double rows, boolean hashed) {
    JoinTree build = left.rows < right.rows ? left : right;
    double cost =
        build.rows * (BUILD_COST + build.width * BUILD_COST_PER_BYTE)
            + (hashed
                ? Math.max(left.rows, right.rows) * PROBE_COST
                : left.rows * right.rows * PAIR_COST)
            + rows;
    return new JoinTree(
        left.inputs | right.inputs,
        rows,
        left.width + right.width,
        left.cost + right.cost + cost,
        List.of(left, right));
  }
}
