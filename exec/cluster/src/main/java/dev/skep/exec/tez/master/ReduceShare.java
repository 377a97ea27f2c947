package dev.skep.exec.tez.master;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one reduce task reads: the partitions from {@code from} up to {@code to}. Of a divisible
 * input it gets only the map tasks whose number, modulo {@code slices}, is {@code slice}.
 */
public record ReduceShare(int from, int to, int slice, int slices) implements Serializable {
  /** A task for each partition. */
  public static List<ReduceShare> each(int partitions) {
    return IntStream.range(0, partitions)
        .mapToObj(at -> new ReduceShare(at, at + 1, 0, 1))
        .toList();
  }

  int width() {
    return to - from;
  }

  ReduceShare unsliced() {
    return new ReduceShare(from, to, 0, 1);
  }
}
