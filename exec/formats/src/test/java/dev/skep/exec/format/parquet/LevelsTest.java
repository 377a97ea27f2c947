package dev.skep.exec.format.parquet;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.format.columnar.RangeInput;
import dev.skep.exec.value.Text;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.junit.Test;

public class LevelsTest {
  @Test
  public void readsTheOldestEncoding() {
    byte[] page = Arrays.copyOf(new byte[] {0x05, 0x39, 0x77, 42}, 4 + RangeInput.PADDING);
    Levels levels = Levels.at(new Text(page, 0, 4), Encoding.BIT_PACKED, 7, 8);
    HybridDecoder decoder = new HybridDecoder();
    decoder.reset(levels.runs(), 3);
    int[] decoded = new int[8 + NullMask.SLACK];
    decoder.read(decoded, 8);
    assertArrayEquals(new int[] {0, 1, 2, 3, 4, 5, 6, 7}, Arrays.copyOf(decoded, 8));
    assertEquals(Text.of(new byte[] {42}), levels.rest());
  }
}
