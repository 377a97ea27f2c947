package dev.skep.exec.shuffle;

import dev.skep.exec.hash.KeyHashes;
import dev.skep.exec.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Sends equal keys to one partition, except that a join's hot keys are split: their probe rows are
 * spread over all partitions, and their build rows go to all.
 *
 * @param salt sets this partitioning apart from one that the rows have been through
 * @param hotKeys the hashes of the hot keys
 * @param replicates true on a join's build side
 */
public record HashPartitioner(List<Integer> keys, int salt, Set<Long> hotKeys, boolean replicates)
    implements Partitioner {
  public HashPartitioner(List<Integer> keys, int salt) {
    this(keys, salt, Set.of(), false);
  }

  @Override
  public Router open(int partitions) {
    long[] hot = hotKeys.stream().mapToLong(Long::longValue).sorted().toArray();
    return new Router() {
      private long[] hashes = new long[0];
      private int turn;

      @Override
      public void route(Batch batch, int[] targets) {
        hashes = KeyHashes.of(batch, keys, hashes);
        for (int row = 0; row < batch.size(); row++) {
          targets[row] = (int) (((KeyHashes.mix(hashes[row], salt) >>> 32) * partitions) >>> 32);
        }
        for (int row = 0; hot.length > 0 && row < batch.size(); row++) {
          if (Arrays.binarySearch(hot, hashes[row]) >= 0) {
            turn = (turn + 1) % partitions;
            targets[row] = replicates ? EVERYWHERE : turn;
          }
        }
      }
    };
  }
}
