package dev.skep.compiler.stage;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.hash.KeyHashes;
import dev.skep.exec.kernel.SampleStep;
import dev.skep.exec.operator.RowComparator;
import dev.skep.exec.operator.SortColumn;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The keys that a job's tasks sampled, each with the number of rows that it stands for. */
public final class KeySamples {
  private static final int RANGES = 1024;

  /** A key is hot if it has this share of the rows, and was seen often enough to tell. */
  private static final double HOT_SHARE = 0.05;

  private static final int LEAST_SIGHTINGS = 10;

  private final Batch keys;
  private final List<Long> weights = new ArrayList<>();
  private final long total;

  public KeySamples(List<DataType> types, List<SampleStep.Sample> samples) {
    keys = Batch.allocate(types, 0);
    for (SampleStep.Sample sample : samples) {
      Batch batch = BatchCodec.decode(sample.block(), types);
      keys.append(batch, null, 0, batch.size());
      weights.addAll(Collections.nCopies(batch.size(), sample.stride()));
    }
    total = weights.stream().mapToLong(Long::longValue).sum();
  }

  /** An encoded batch of keys, in order, with about equally many rows between each two. */
  byte[] rangeBounds(List<SortColumn> order) {
    RowComparator comparator = new RowComparator(order);
    Batch bounds = Batch.allocate(keys.types(), RANGES);
    long passed = 0;
    for (int row :
        IntStream.range(0, keys.size())
            .boxed()
            .sorted((a, b) -> comparator.compare(keys, a, keys, b))
            .toList()) {
      passed += weights.get(row);
      while (bounds.size() < RANGES * (double) passed / total) {
        bounds.append(keys, null, row, 1);
      }
    }
    return BatchCodec.encode(bounds);
  }

  /** The hashes of the hot keys. */
  public Set<Long> hotKeys() {
    long[] hashes =
        KeyHashes.of(keys, IntStream.range(0, keys.width()).boxed().toList(), new long[0]);
    Map<Long, List<Integer>> rowsByHash =
        IntStream.range(0, keys.size()).boxed().collect(Collectors.groupingBy(row -> hashes[row]));
    Set<Long> hot = new HashSet<>();
    rowsByHash.forEach(
        (hash, rows) -> {
          if (rows.size() >= LEAST_SIGHTINGS
              && rows.stream().mapToLong(weights::get).sum() >= HOT_SHARE * total) {
            hot.add(hash);
          }
        });
    return hot;
  }
}
