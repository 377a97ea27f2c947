package dev.skep.exec.shuffle;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.operator.RowComparator;
import dev.skep.exec.operator.SortColumn;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sends rows to partitions in the order of their keys, so that sorting each gives a total order.
 *
 * @param keys the row's key columns
 * @param order over those keys alone
 * @param bounds an encoded batch of keys, sorted, that cut the rows into ranges of even size
 */
public record RangePartitioner(
    List<Integer> keys, List<DataType> keyTypes, List<SortColumn> order, byte[] bounds)
    implements Partitioner {
  @Override
  public Router open(int partitions) {
    Batch all = BatchCodec.decode(bounds, keyTypes);
    int count = Math.min(partitions - 1, all.size());
    Batch cuts =
        all.copy(
            IntStream.rangeClosed(1, count)
                .map(i -> (int) ((long) i * all.size() / (count + 1)))
                .toArray(),
            0,
            count);
    RowComparator comparator = new RowComparator(order);
    return (batch, targets) -> {
      Batch probe = batch.pick(keys);
      for (int row = 0; row < batch.size(); row++) {
        targets[row] = comparator.search(cuts, 0, probe, row, true);
      }
    };
  }
}
