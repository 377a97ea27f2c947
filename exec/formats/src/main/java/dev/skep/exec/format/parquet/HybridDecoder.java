package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;

/**
 * Decodes the mix of repeated and bit-packed runs in which levels and dictionary codes are stored.
 * A run starts with a varint: its length, or its number of groups of eight, and a bit for its kind.
 */
final class HybridDecoder {
  private byte[] data = Bytes.NONE;
  private int position;
  private int limit;
  private int width;
  private int mask;

  /** The values left in the current run. */
  private int left;

  private boolean packed;
  private int repeated;
  private long bit;

  void reset(Text runs, int bitWidth) {
    if (bitWidth < 0 || bitWidth > Integer.SIZE) {
      throw BadFileException.corrupt("a bit width is " + bitWidth);
    }
    data = runs.bytes();
    position = runs.start();
    limit = runs.end();
    width = bitWidth;
    mask = (int) ((1L << bitWidth) - 1);
    left = 0;
  }

  /** The bits that levels up to {@code max} are stored in. */
  static int bitWidth(int max) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(max);
  }

  /** Whether one run repeats a value for the next {@code count} places. */
  boolean repeats(int value, int count) {
    return available() >= count && !packed && repeated == value;
  }

  void skip(int count) {
    for (int rest = count; rest > 0; ) {
      rest -= consume(Math.min(rest, available()));
    }
  }

  /** May write {@link NullMask#SLACK} places past the last value. */
  void read(int[] out, int count) {
    for (int at = 0; at < count; ) {
      int run = Math.min(count - at, available());
      if (!packed) {
        repeatByEights(out, at, at + run);
      } else if (width <= 7) {
        unpackByEights(out, at, at + run);
      } else if (width <= 14) {
        unpackByFours(out, at, at + run);
      } else {
        unpackSingly(out, at, at + run);
      }
      at += consume(run);
    }
  }

  /** Passes {@code count} values, and keeps those at the ascending places {@code picks}. */
  void pick(int count, int[] picks, int picked, int[] out) {
    int i = 0;
    for (int at = 0; at < count; ) {
      int run = Math.min(count - at, available());
      for (int end = at + run; i < picked && picks[i] < end; i++) {
        out[i] = packed ? (int) bitsAt(bit + (long) (picks[i] - at) * width) & mask : repeated;
      }
      at += consume(run);
    }
  }

  /** Appends values of one bit each to a mask. */
  void readBits(NullMask out, int count) {
    for (int at = 0; at < count; ) {
      int run = Math.min(count - at, available());
      if (packed) {
        run = Math.min(run, 56);
        out.append(bitsAt(bit), run);
      } else {
        out.appendRun(repeated != 0, run);
      }
      at += consume(run);
    }
  }

  /** At least 57 bits from a place on. */
  private long bitsAt(long place) {
    return Bytes.word(data, (int) (place >>> 3)) >>> (place & 7);
  }

  /** Most runs are short, and a loop that ends exactly would be mispredicted for each. */
  private void repeatByEights(int[] out, int from, int to) {
    int value = repeated;
    for (int i = from; i < to; i += 8) {
      out[i] = out[i + 1] = out[i + 2] = out[i + 3] = value;
      out[i + 4] = out[i + 5] = out[i + 6] = out[i + 7] = value;
    }
  }

  private void unpackByEights(int[] out, int from, int to) {
    int step = width;
    int low = mask;
    long place = bit;
    for (int i = from; i < to; i += 8, place += 8L * step) {
      long bits = bitsAt(place);
      unpackFour(bits, step, low, out, i);
      unpackFour(bits >>> (4 * step), step, low, out, i + 4);
    }
  }

  private void unpackByFours(int[] out, int from, int to) {
    int step = width;
    int low = mask;
    long place = bit;
    for (int i = from; i < to; i += 4, place += 4L * step) {
      unpackFour(bitsAt(place), step, low, out, i);
    }
  }

  private static void unpackFour(long bits, int step, int low, int[] out, int at) {
    out[at] = (int) bits & low;
    out[at + 1] = (int) (bits >>> step) & low;
    out[at + 2] = (int) (bits >>> (2 * step)) & low;
    out[at + 3] = (int) (bits >>> (3 * step)) & low;
  }

  private void unpackSingly(int[] out, int from, int to) {
    long place = bit;
    for (int i = from; i < to; i++, place += width) {
      out[i] = (int) bitsAt(place) & mask;
    }
  }

  private int consume(int count) {
    left -= count;
    bit += (long) count * width;
    return count;
  }

  private int available() {
    while (left == 0) {
      startRun();
    }
    return left;
  }

  private void startRun() {
    if (position >= limit) {
      throw BadFileException.corrupt("a page has too few values");
    }
    int header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = data[position++];
      header |= (next & 0x7f) << shift;
    }
    int length = header >>> 1;
    packed = (header & 1) != 0;
    if (packed) {
      // Some writers leave out the padding of the last group.
      long bytes = Math.min((long) length * width, Math.max(0, limit - position));
      left = Math.toIntExact(bytes == (long) length * width ? length * 8L : bytes * 8 / width);
      bit = position * 8L;
      position += (int) bytes;
    } else {
      left = length;
      repeated = Bytes.halfWord(data, position) & mask;
      position += (width + 7) >>> 3;
    }
  }
}
