package dev.skep.exec.block;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.RandomRows;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class BlockTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void batchesOfEveryTypeSurviveEncoding() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      List<List<Object>> rows =
          new RandomRows(random).rows(RandomRows.TYPES, seed < 10 ? seed : random.nextInt(400));
      byte[] block = BatchCodec.encode(RandomRows.toBatch(RandomRows.TYPES, rows), seed % 2 == 0);
      assertEquals(
          "seed " + seed, rows, RandomRows.toRows(BatchCodec.decode(block, RandomRows.TYPES)));
    }
  }

  @Test
  public void aBatchWithoutColumnsKeepsItsSize() {
    assertEquals(
        77, BatchCodec.decode(BatchCodec.encode(new Batch(new Vector[0], 77)), List.of()).size());
  }

  @Test
  public void dictionaryTextIsEncodedByRowAndCompressed() {
    BytesVector text = new BytesVector(PrimitiveType.STRING, 2);
    text.set(0, Text.of("first entry"));
    text.set(1, Text.of("second entry"));
    text.codes = IntStream.range(0, 1000).map(row -> row % 2).toArray();
    Batch batch = new Batch(new Vector[] {text}, 1000);
    byte[] block = BatchCodec.encode(batch);
    assertTrue(block.length < 2000);
    assertEquals(
        RandomRows.toRows(batch), RandomRows.toRows(BatchCodec.decode(block, batch.types())));
  }

  @Test
  public void keysAreEqualExactlyWhenTheirValuesAre() {
    for (int seed = 0; seed < 100; seed++) {
      RandomRows source = new RandomRows(new Random(seed));
      DataType type = RandomRows.TYPES.get(seed % RandomRows.TYPES.size());
      for (List<Object> pair : source.rows(List.of(type, type), 200)) {
        byte[] key = ValueCodec.encodeKey(pair.get(0), type);
        assertEquals(0, Values.compare(pair.get(0), ValueCodec.decode(key, 0, key.length, type)));
        assertEquals(
            pair.toString(),
            Values.compare(pair.get(0), pair.get(1)) == 0,
            Arrays.equals(key, ValueCodec.encodeKey(pair.get(1), type)));
      }
    }
  }

  @Test
  public void aMapsKeyIgnoresTheOrderOfItsEntries() {
    DataType type = new MapType(PrimitiveType.INT, PrimitiveType.DOUBLE);
    TreeMap<Integer, Double> map = new TreeMap<>(Map.of(1, 0.0, 2, 5.0));
    assertArrayEquals(
        ValueCodec.encodeKey(map, type), ValueCodec.encodeKey(map.descendingMap(), type));
  }

  @Test
  public void aBufferSpillsWhatTheBudgetRefusesAndReadsRepeatedly() {
    assertFalse(buffered(20_000, false, 1L << 30));
    assertTrue(buffered(20_000, false, 400_000));
    assertTrue(buffered(3, true, 1L << 30));
  }

  /** Returns whether the buffer spilled. */
  private boolean buffered(int count, boolean alwaysSpill, long memory) {
    List<DataType> types = List.of(PrimitiveType.INT, PrimitiveType.STRING);
    RandomRows source = new RandomRows(new Random(count));
    List<List<Object>> rows = source.rows(types, count);
    try (TaskContext context = RandomRows.context(folder.getRoot().toPath(), alwaysSpill, memory)) {
      try (BatchBuffer buffer = new BatchBuffer(types, context)) {
        source.feed(types, rows, buffer::add);
        assertEquals(count, buffer.rows());
        for (int pass = 0; pass < 2; pass++) {
          List<List<Object>> read = new ArrayList<>();
          buffer.forEach(batch -> read.addAll(RandomRows.toRows(batch)));
          assertEquals(rows, read);
        }
      }
      assertEquals(0, context.environment().memory().reserved());
      assertArrayEquals(new String[0], folder.getRoot().list());
      return context.toReport().counters().containsKey(TaskContext.SPILLED_BYTES);
    }
  }
}
