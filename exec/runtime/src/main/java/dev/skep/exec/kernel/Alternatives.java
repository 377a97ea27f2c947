package dev.skep.exec.kernel;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import java.util.Arrays;

/**
 * Keeps the rows that pass any of several filters. Each filter in turn narrows a copy of the rows
 * that none has passed yet, so an OR needs no loop of its own and has no branch to mispredict.
 */
public final class Alternatives {
  private int[] given = new int[0];
  private int count;
  private int[] trial = new int[0];

  /** By row: 1 until a filter has passed it. */
  private byte[] undecided = new byte[0];

  private Alternatives() {}

  /** Returns the array in which each filter will find its rows. */
  public int[] begin(Batch batch, int[] rows, int count) {
    given = rows;
    this.count = count;
    if (trial.length < batch.size()) {
      trial = new int[batch.size()];
      undecided = new byte[batch.size()];
    }
    Arrays.fill(undecided, 0, batch.size(), (byte) 1);
    return trial;
  }

  /** Lays out the rows for the next filter, and returns how many they are. */
  public int next() {
    return keep(trial, 0);
  }

  /** Takes the rows that the filter has left at the front. */
  public void pass(int passed) {
    for (int i = 0; i < passed; i++) {
      undecided[trial[i]] = 0;
    }
  }

  /** Moves the rows that passed to the front of those given, and returns how many they are. */
  public int end() {
    return keep(given, 1);
  }

  private int keep(int[] target, int passed) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = given[i];
      target[kept] = row;
      kept += undecided[row] ^ passed;
    }
    return kept;
  }

  /** Gives each task its own. */
  public record Fresh() implements Resource {
    @Override
    public Object open(TaskContext context) {
      return new Alternatives();
    }
  }
}
