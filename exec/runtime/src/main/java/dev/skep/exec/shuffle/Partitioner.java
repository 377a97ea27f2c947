package dev.skep.exec.shuffle;

import dev.skep.exec.vector.Batch;
import java.io.Serializable;

/** Decides which partition of a shuffle gets each row. It decides alike on every attempt. */
public interface Partitioner extends Serializable {
  /** The target of a row that all partitions get. */
  int EVERYWHERE = -1;

  /** One task's router. */
  Router open(int partitions);

  /** Fills in the partition of each row of a batch. */
  interface Router {
    void route(Batch batch, int[] targets);
  }
}
