package dev.skep.exec.task;

import dev.skep.exec.vector.Batch;

/**
 * Where an attempt's blocks go; each runner has its own. A block is a batch that is given away: the
 * caller does not touch it again.
 */
public interface Exchange {
  /** The number of partitions that the runner chose for this job's shuffle. */
  int partitions();

  /** Sends a block to input {@code tag} of the reduce task that gets the partition. */
  void shuffle(int partition, int tag, Batch block);

  /** Whether the blocks so far have reached neither a disk nor the network. */
  default boolean staysInMemory() {
    return false;
  }

  /** Appends a block to this task's part of the job's dataset. */
  void store(Batch block);
}
