package dev.skep.peers;

import dev.skep.qtests.micro.GroupTableBenchmark;
import java.util.Iterator;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.map.BytesToBytesMap;
import org.apache.spark.unsafe.map.BytesToBytesMap.Location;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/**
 * Skep's grouping beside the same in a {@link BytesToBytesMap}, used as Spark's aggregation does.
 */
public class GroupTables extends GroupTableBenchmark {
  /** What Spark's hash aggregation starts with. */
  private static final int FIRST_CAPACITY = 16 << 10;

  private SparkRows input;
  private TaskMemoryManager memory;

  @Setup
  public void prepareSpark() {
    input = new SparkRows(numbers(), key == KeyKind.STRING, this::longKey, this::stringKey);
    memory = SparkRows.memory();
  }

  @Benchmark
  public long spark() {
    BytesToBytesMap map = new BytesToBytesMap(memory, FIRST_CAPACITY, memory.pageSizeBytes());
    UnsafeRow zero = input.value(0);
    UnsafeRow sum = new UnsafeRow(1);
    for (int row = 0; row < ROWS; row++) {
      UnsafeRow group = input.key(row);
      Location place = BytesMaps.find(map, group);
      if (!place.isDefined()) {
        BytesMaps.append(place, group, zero);
      }
      BytesMaps.point(sum, place).setLong(0, sum.getLong(0) + row);
    }
    long total = map.numKeys();
    for (Iterator<Location> groups = map.iterator(); groups.hasNext(); ) {
      total += BytesMaps.point(sum, groups.next()).getLong(0);
    }
    map.free();
    return checked(total, expected);
  }
}
