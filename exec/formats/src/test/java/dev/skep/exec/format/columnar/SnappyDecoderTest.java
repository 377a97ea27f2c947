package dev.skep.exec.format.columnar;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.format.ByteBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.Test;
import org.xerial.snappy.Snappy;

public class SnappyDecoderTest {
  @Test
  public void expandsWhatTheLibraryCompresses() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      byte[] plain = new byte[random.nextInt(1 << random.nextInt(18))];
      int reach = 1 << random.nextInt(17);
      for (int at = 0; at < plain.length; ) {
        int offset = random.nextBoolean() ? 1 + random.nextInt(reach) : at + 1;
        int end = Math.min(plain.length, at + 1 + random.nextInt(1 << random.nextInt(9)));
        for (; at < end; at++) {
          plain[at] = offset > at || offset == end ? (byte) random.nextInt() : plain[at - offset];
        }
      }
      assertArrayEquals(plain, expand(Snappy.compress(plain), plain.length));
    }
  }

  @Test
  public void expandsColumnsOfSmallNumbers() throws IOException {
    Random random = new Random(2);
    for (int bits = 1; bits < 48; bits++) {
      ByteBuilder plain = new ByteBuilder();
      random.longs(10_000, 0, 1L << bits).forEach(value -> plain.writeLittleEndian(value, 8));
      assertArrayEquals(
          plain.toByteArray(), expand(Snappy.compress(plain.toByteArray()), plain.size()));
    }
  }

  @Test
  public void expandsAscendingKeys() throws IOException {
    for (int step : new int[] {1, 3, 255, 70_000}) {
      ByteBuilder plain = new ByteBuilder();
      for (long i = 0; i < 20_000; i++) {
        plain.writeLittleEndian(i * step, 8);
      }
      assertArrayEquals(
          plain.toByteArray(), expand(Snappy.compress(plain.toByteArray()), plain.size()));
    }
  }

  @Test
  public void followsACopyWithAnOffsetOfFourBytes() {
    assertArrayEquals(
        new byte[] {7, 8, 7, 8, 7}, expand(new byte[] {5, 4, 7, 8, 11, 2, 0, 0, 0}, 5));
  }

  @Test
  public void refusesACopyFromBeforeTheBlock() {
    assertThrows(BadFileException.class, () -> expand(new byte[] {5, 0, 7, 1, 2}, 5));
  }

  private static byte[] expand(byte[] block, int length) {
    byte[] in = Arrays.copyOf(block, block.length + RangeInput.PADDING);
    byte[] out = new byte[3 + length + RangeInput.PADDING];
    assertEquals(length, SnappyDecoder.expand(in, 0, block.length, out, 3, length));
    return Arrays.copyOfRange(out, 3, 3 + length);
  }
}
