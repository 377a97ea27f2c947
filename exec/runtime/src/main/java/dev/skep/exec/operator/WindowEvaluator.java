package dev.skep.exec.operator;

import dev.skep.exec.vector.Vector;

/** Computes one window function for the rows of one partition after another. */
interface WindowEvaluator {
  /** The next partition is the rows from {@code start} up to {@code end}. */
  void startPartition(long start, long end);

  /** Sets {@code result} at {@code at}. Called for each row of the partition, in order. */
  void evaluate(long row, Vector result, int at);
}
