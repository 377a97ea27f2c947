package dev.skep.peers;

import dev.skep.qtests.micro.JoinTableBenchmark;
import java.util.stream.LongStream;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.joins.LongToUnsafeRowMap;
import org.apache.spark.unsafe.map.BytesToBytesMap;
import org.apache.spark.unsafe.map.BytesToBytesMap.Location;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/**
 * Skep's broadcast join beside the same in Spark's tables: a {@link LongToUnsafeRowMap} for bigints
 * and a {@link BytesToBytesMap} for strings, each sized for its rows as in a broadcast.
 */
public class JoinTables extends JoinTableBenchmark {
  private SparkRows built;
  private SparkRows probing;
  private TaskMemoryManager memory;

  @Setup
  public void prepareSpark() {
    boolean strings = key == KeyKind.STRING;
    long[] all = LongStream.range(0, size).toArray();
    built = new SparkRows(all, strings, this::longKey, this::stringKey);
    probing = new SparkRows(numbers(), strings, this::longKey, this::stringKey);
    memory = SparkRows.memory();
  }

  @Benchmark
  public long spark() {
    return checked(key == KeyKind.STRING ? joinStrings() : joinLongs(), expected);
  }

  private long joinLongs() {
    LongToUnsafeRowMap map = new LongToUnsafeRowMap(memory, size, false);
    for (int row = 0; row < size; row++) {
      map.append(built.longKey(row), built.value(row));
    }
    map.optimize();
    UnsafeRow reused = new UnsafeRow(1);
    long total = 0;
    for (int row = 0; row < ROWS; row++) {
      UnsafeRow match = map.getValue(probing.longKey(row), reused);
      if (match != null) {
        total += match.getLong(0);
      }
    }
    map.free();
    return total;
  }

  private long joinStrings() {
    BytesToBytesMap map = new BytesToBytesMap(memory, size * 3 / 2 + 1, memory.pageSizeBytes());
    for (int row = 0; row < size; row++) {
      UnsafeRow rowKey = built.key(row);
      BytesMaps.append(BytesMaps.find(map, rowKey), rowKey, built.value(row));
    }
    UnsafeRow match = new UnsafeRow(1);
    long total = 0;
    for (int row = 0; row < ROWS; row++) {
      Location place = BytesMaps.find(map, probing.key(row));
      if (place.isDefined()) {
        total += BytesMaps.point(match, place).getLong(0);
      }
    }
    map.free();
    return total;
  }
}
