package dev.skep.exec.tez.master;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.Test;

public class ReduceSizingTest {
  @Test
  public void givesSmallNeighboursToOneTask() {
    assertEquals(
        List.of(new ReduceShare(0, 3, 0, 1), new ReduceShare(3, 5, 0, 1)),
        new ReduceSizing(5, 100, 0).shares(new long[] {40, 0, 50, 300, 0}, new long[5], 1));
  }

  @Test
  public void countsWhatTasksReadBesides() {
    assertEquals(
        ReduceShare.each(2),
        new ReduceSizing(2, 100, 200).shares(new long[] {1, 1}, new long[2], 1));
  }

  @Test
  public void dividesASkewedPartitionButNotOneWhoseBuildSideIsAsLarge() {
    ReduceSizing sizing = new ReduceSizing(4, 100, 0);
    long[] probe = {90, 5000, 90, 90};
    assertEquals(
        List.of(
            new ReduceShare(1, 2, 0, 3), new ReduceShare(1, 2, 1, 3), new ReduceShare(1, 2, 2, 3)),
        sizing.shares(new long[4], probe, 50).subList(1, 4));
    assertEquals(ReduceShare.each(4), sizing.shares(new long[] {0, 4000, 0, 0}, probe, 50));
  }

  @Test
  public void everyMapTasksPartitionIsReadOnce() {
    Random random = new Random(15);
    for (int round = 0; round < 500; round++) {
      int partitions = 1 + random.nextInt(40);
      int maps = 1 + random.nextInt(12);
      long[] whole = random.longs(partitions, 0, 8).map(bits -> (1L << bits) - 1).toArray();
      long[] divisible = random.longs(partitions, 0, 16).map(bits -> (1L << bits) - 1).toArray();
      ReduceSizing sizing =
          new ReduceSizing(partitions, random.nextInt(3000), random.nextInt(2) * 1000L);
      List<ReduceShare> shares = sizing.shares(whole, divisible, maps);
      assertTrue(shares.size() <= sizing.mostTasks());
      for (int partition = 0; partition < partitions; partition++) {
        for (int map = 0; map < maps; map++) {
          int readers = 0;
          for (ReduceShare share : shares) {
            boolean has = share.from() <= partition && partition < share.to();
            readers += has && map % share.slices() == share.slice() ? 1 : 0;
          }
          assertEquals(1, readers);
        }
      }
    }
  }
}
