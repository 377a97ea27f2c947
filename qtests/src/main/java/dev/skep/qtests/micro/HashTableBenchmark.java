package dev.skep.qtests.micro;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The keys for which hash tables are measured. Many short iterations keep the intervals narrow, and
 * so does a heap that neither grows nor faults in pages.
 */
@Warmup(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 12, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
    value = 2,
    jvmArgs = {"-XX:+UseParallelGC", "-Xms1g", "-Xmx1g", "-Xmn600m", "-XX:+AlwaysPreTouch"})
@SuppressWarnings("NullAway.Init")
public abstract class HashTableBenchmark extends Microbenchmark {
  /** What the keys look like. */
  public enum KeyKind {
    /** Bigints from 0 up, which a table may index directly. */
    DENSE,
    /** Bigints from the whole range. */
    LONG,
    /** Strings of 13 to 20 bytes. */
    STRING
  }

  @Param({"LONG", "STRING"})
  public KeyKind key;

  /** How many different keys the table holds. */
  @Param({"1000", "500000"})
  public int size;

  protected final long longKey(long number) {
    long spread = number * 0xd1342543de82ef95L;
    return key == KeyKind.DENSE ? number : spread ^ (spread >>> 29);
  }

  protected final byte[] stringKey(long number) {
    String prefix =
        HexFormat.of().toHexDigits(longKey(number)).substring(0, 4 + (int) (number % 8));
    return (prefix + "-" + HexFormat.of().toHexDigits((int) number))
        .getBytes(StandardCharsets.UTF_8);
  }

  /** Fails the run unless a table has given the right answer. */
  protected static long checked(long answer, long expected) {
    if (answer != expected) {
      throw new IllegalStateException("the answer is " + answer + ", not " + expected);
    }
    return answer;
  }

  final DataType keyType() {
    return key == KeyKind.STRING ? PrimitiveType.STRING : PrimitiveType.BIGINT;
  }

  /** A row for each number: its key, and the row's own place as a bigint. */
  final List<Batch> batches(long[] numbers) {
    List<Batch> batches = new ArrayList<>();
    for (int row = 0; row < numbers.length; row++) {
      if (row % Batch.ROWS == 0) {
        batches.add(Batch.allocate(List.of(keyType(), PrimitiveType.BIGINT), Batch.ROWS));
      }
      long number = numbers[row];
      Object value = key == KeyKind.STRING ? Text.of(stringKey(number)) : longKey(number);
      batches.get(batches.size() - 1).appendRow(List.of(value, (long) row));
    }
    return batches;
  }
}
