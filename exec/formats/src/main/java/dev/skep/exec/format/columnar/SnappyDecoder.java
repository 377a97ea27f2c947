package dev.skep.exec.format.columnar;

import dev.skep.exec.value.Bytes;

/**
 * Expands a Snappy block: literals, and copies of earlier output. It moves whole words, so both
 * arrays need {@link RangeInput#PADDING}.
 *
 * <p>It is here for speed: on pages of small 64-bit numbers it measured 1.7 times as fast as
 * snappy-java and 2.9 times as fast as aircompressor; on words, 1.1 and 1.8 times. Reading needs no
 * native library either.
 */
final class SnappyDecoder {
  private static final int LITERAL = 0;
  private static final int FAR_COPY = 3;

  /** Greater lengths in a literal's tag say how many bytes hold the real one. */
  private static final int LONGEST_TAGGED = 60;

  /**
   * For the tag of a copy with an offset of one or two bytes: its length in the lowest byte, the
   * offset's bits that the tag holds in the next, and a mask for those that follow in the upper
   * two. These kinds alternate at random, so a table tells them apart faster than a branch.
   */
  private static final int[] COPIES = new int[256];

  /** For the tag of a copy of 4 to 7 bytes, that of the literal which fills its word; else -1. */
  private static final int[] PAIRED_LITERALS = new int[256];

  /** For such a tag, the bytes of the word that are copied. */
  private static final long[] COPIED_BYTES = new long[256];

  static {
    for (int tag = 0; tag < COPIES.length; tag += 4) {
      COPIES[tag + 1] = 0x00ff_0000 | ((tag >>> 5) << 8) | (((tag >>> 2) & 7) + 4);
      COPIES[tag + 2] = 0xffff_0000 | ((tag >>> 2) + 1);
    }
    for (int tag = 0; tag < COPIES.length; tag++) {
      int literal = Long.BYTES - (COPIES[tag] & 0xff);
      PAIRED_LITERALS[tag] = literal >= 1 && literal <= 4 ? (literal - 1) << 2 : -1;
      COPIED_BYTES[tag] = -1L << (literal * Byte.SIZE);
    }
  }

  private final byte[] in;
  private final byte[] out;
  private final int end;
  private final int outStart;
  private int inPosition;
  private int outPosition;

  private SnappyDecoder(byte[] in, int start, int end, byte[] out, int outStart) {
    this.in = in;
    this.out = out;
    this.end = end;
    this.outStart = outStart;
    this.inPosition = start;
    this.outPosition = outStart;
  }

  static int expand(byte[] in, int start, int length, byte[] out, int outStart, int room) {
    int at = start;
    long declared = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = in[at++];
      declared |= (next & 0x7fL) << shift;
    }
    SnappyDecoder decoder = new SnappyDecoder(in, at, start + length, out, outStart);
    if (declared > room || decoder.run() != declared) {
      throw corrupt();
    }
    return (int) declared;
  }

  /** Goes by whole words for as long as that pays, and tries again after a stretch. */
  private int run() {
    for (int stretch = 1; inPosition < end; ) {
      stretch = expandWords() >= 16 ? 1 : Math.min(2 * stretch, 4096);
      expandAny(Math.min(end, inPosition + stretch));
      // A pair starts with its literal, and a stretch of pairs may always end just after one.
      if ((in[inPosition] & 3) != LITERAL) {
        expandAny(Math.min(end, inPosition + 1));
      }
    }
    return inPosition == end ? outPosition - outStart : -1;
  }

  /**
   * A column of small 64-bit numbers compresses into a literal of each value's low bytes and a copy
   * of its others. Each such pair takes one load and one store here. Returns the bytes passed.
   */
  private int expandWords() {
    byte[] source = in;
    byte[] target = out;
    int at = inPosition;
    int to = outPosition;
    int first = outStart;
    // No pair is longer than the word that it makes.
    for (int stop = Math.min(to + (end - at), target.length) - Long.BYTES;
        to < stop;
        to += Long.BYTES) {
      long word = Bytes.word(source, at);
      int literal = (int) word & 0xff;
      int copy = (int) (word >>> (2 * literal + 16));
      int tag = copy & 0xff;
      int offset = offset(COPIES[tag], copy >>> 8);
      int from = to - offset;
      if (literal != PAIRED_LITERALS[tag] || offset < Long.BYTES || from < first) {
        break;
      }
      long head = word >>> 8;
      Bytes.putWord(target, to, head ^ ((Bytes.word(target, from) ^ head) & COPIED_BYTES[tag]));
      at += (literal >>> 2) + 3 + (copy & 3);
    }
    int passed = at - inPosition;
    inPosition = at;
    outPosition = to;
    return passed;
  }

  private void expandAny(int until) {
    byte[] source = in;
    byte[] target = out;
    int at = inPosition;
    int to = outPosition;
    while (at < until) {
      long word = Bytes.word(source, at);
      int kind = (int) word & 3;
      int length = (((int) word & 0xff) >>> 2) + 1;
      if (kind == LITERAL) {
        at++;
        if (length < Long.BYTES) {
          Bytes.putWord(target, to, word >>> 8);
        } else if (length <= 4 * Long.BYTES) {
          moveTwoWords(source, at, target, to);
          moveTwoWords(source, at + 16, target, to + 16);
        } else {
          if (length > LONGEST_TAGGED) {
            int bytes = length - LONGEST_TAGGED;
            length = (int) ((word >>> 8) & ((1L << (bytes * 8)) - 1)) + 1;
            at += bytes;
          }
          System.arraycopy(source, at, target, to, length);
        }
        at += length;
      } else {
        int offset;
        if (kind == FAR_COPY) {
          offset = (int) (word >>> 8);
          at += 5;
        } else {
          int entry = COPIES[(int) word & 0xff];
          offset = offset(entry, (int) word >>> 8);
          length = entry & 0xff;
          at += 1 + kind;
        }
        if (offset <= 0 || offset > to - outStart) {
          throw corrupt();
        }
        copy(target, to - offset, to, length);
      }
      to += length;
    }
    inPosition = at;
    outPosition = to;
  }

  private static int offset(int entry, int afterTag) {
    return (afterTag & (entry >>> 16)) | (entry & 0x700);
  }

  private static void copy(byte[] bytes, int from, int to, int length) {
    if (to - from < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        bytes[to + i] = bytes[from + i];
      }
    } else {
      moveTwoWords(bytes, from, bytes, to);
      if (length > 16) {
        moveTwoWords(bytes, from + 16, bytes, to + 16);
        if (length > 32) {
          moveTwoWords(bytes, from + 32, bytes, to + 32);
          moveTwoWords(bytes, from + 48, bytes, to + 48);
        }
      }
    }
  }

  private static void moveTwoWords(byte[] source, int from, byte[] target, int to) {
    Bytes.putWord(target, to, Bytes.word(source, from));
    Bytes.putWord(target, to + Long.BYTES, Bytes.word(source, from + Long.BYTES));
  }

  private static BadFileException corrupt() {
    return BadFileException.corrupt("a block does not decompress");
  }
}
