package dev.skep.exec.shuffle;

import dev.skep.exec.vector.LongVector;

/** Sends a row to the partition whose number, such as a bucket's, stands in one of its columns. */
public record NumberPartitioner(int column) implements Partitioner {
  @Override
  public Router open(int partitions) {
    return (batch, targets) -> {
      long[] numbers = ((LongVector) batch.column(column)).values;
      for (int row = 0; row < batch.size(); row++) {
        targets[row] = Math.floorMod(numbers[row], partitions);
      }
    };
  }
}
