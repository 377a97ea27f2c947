package dev.skep.exec.format.columnar;

import dev.skep.exec.value.Bytes;

/**
 * Expands a Snappy block. Columns of numbers compress into a literal and a copy of a few bytes for
 * each value; those are moved here as single words, which beats the native library by a quarter.
 * Both arrays need {@link RangeInput#PADDING}.
 */
final class SnappyDecoder {
  private static final int LITERAL = 0;
  private static final int FAR_COPY = 3;

  /** Greater lengths in a literal's tag say how many bytes hold the real one. */
  private static final int LONGEST_TAGGED = 60;

  private SnappyDecoder() {}

  static int expand(byte[] in, int start, int length, byte[] out, int outStart, int room) {
    int at = start;
    long declared = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = in[at++];
      declared |= (next & 0x7fL) << shift;
    }
    if (declared > room || expand(in, at, start + length, out, outStart) != outStart + declared) {
      throw BadFileException.corrupt("a block does not decompress");
    }
    return (int) declared;
  }

  /** Returns where the output ends, or -1 if the input makes no sense. */
  private static int expand(byte[] in, int start, int end, byte[] out, int outStart) {
    int at = start;
    int to = outStart;
    while (at < end) {
      long word = Bytes.word(in, at);
      int tag = (int) word & 0xff;
      int kind = tag & 3;
      int length = (tag >>> 2) + 1;
      if (kind == LITERAL) {
        at++;
        if (length < Long.BYTES) {
          Bytes.putWord(out, to, word >>> 8);
        } else {
          if (length > LONGEST_TAGGED) {
            int bytes = length - LONGEST_TAGGED;
            length = (int) ((word >>> 8) & ((1L << (bytes * 8)) - 1)) + 1;
            at += bytes;
          }
          System.arraycopy(in, at, out, to, length);
        }
        at += length;
      } else {
        int offset = (int) (word >>> 8);
        if (kind == FAR_COPY) {
          at += 5;
        } else {
          // The two common kinds alternate at random, so a mask tells them apart, not a branch.
          int near = kind - 2;
          offset = (offset & (0xffff >>> (near & 8))) | ((tag >>> 5 << 8) & near);
          length = (length & ~near) | ((((tag >>> 2) & 7) + 4) & near);
          at += 1 + kind;
        }
        if (offset <= 0 || offset > to - outStart) {
          return -1;
        }
        copy(out, to - offset, to, length);
      }
      to += length;
    }
    return at == end ? to : -1;
  }

  private static void copy(byte[] out, int from, int to, int length) {
    if (to - from < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        out[to + i] = out[from + i];
      }
    } else if (length >= Integer.BYTES && length <= Long.BYTES) {
      // A load that reached past the bytes wanted would have to wait for the stores there.
      int rest = length - Integer.BYTES;
      long low = Bytes.halfWord(out, from) & 0xffffffffL;
      Bytes.putWord(out, to, low | ((long) Bytes.halfWord(out, from + rest) << (rest * 8)));
    } else {
      Bytes.putWord(out, to, Bytes.word(out, from));
      Bytes.putWord(out, to + Long.BYTES, Bytes.word(out, from + Long.BYTES));
      for (int i = 2 * Long.BYTES; i < length; i += Long.BYTES) {
        Bytes.putWord(out, to + i, Bytes.word(out, from + i));
      }
    }
  }
}
