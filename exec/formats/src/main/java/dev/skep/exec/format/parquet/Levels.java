package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.util.Objects;
import org.apache.parquet.format.Encoding;

/**
 * The levels at the start of what is left of a version 1 page.
 *
 * @param runs the levels, for a {@link HybridDecoder}
 * @param rest what follows them
 */
record Levels(Text runs, Text rest) {
  static Levels at(Text page, Encoding encoding, int maxLevel, int count) {
    if (maxLevel == 0) {
      return new Levels(Text.EMPTY, page);
    } else if (encoding == Encoding.BIT_PACKED) {
      return repack(page, HybridDecoder.bitWidth(maxLevel), count);
    }
    int length = Bytes.halfWord(page.bytes(), page.start());
    int end = Objects.checkFromIndexSize(Integer.BYTES, length, page.length()) + length;
    return new Levels(page.slice(Integer.BYTES, end), page.slice(end, page.length()));
  }

  /** The oldest encoding has no runs, and puts the first level in the highest bits. */
  private static Levels repack(Text page, int width, int count) {
    int end =
        Objects.checkIndex(Math.toIntExact(((long) count * width + 7) / 8), page.length() + 1);
    int[] levels = new int[count];
    for (int i = 0, bit = 0; i < count; i++, bit += width) {
      long word = Long.reverseBytes(Bytes.word(page.bytes(), page.start() + bit / 8));
      levels[i] = (int) ((word << (bit % 8)) >>> -width);
    }
    ByteBuilder runs = new ByteBuilder();
    HybridEncoder.write(levels, count, width, runs);
    return new Levels(new Text(runs.array(), 0, runs.size()), page.slice(end, page.length()));
  }
}
