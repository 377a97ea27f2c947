package dev.skep.exec.format.orc;

/** The numbers that the second version of ORC's integer encoding is made of. */
final class IntegerRuns {
  static final int SHORT_REPEAT = 0;
  static final int DIRECT = 1;

  static final int DELTA = 3;
  static final int LONGEST = 512;

  private static final int[] WIDE = {26, 28, 30, 32, 40, 48, 56, 64};
  private static final int NARROW = 24;

  private IntegerRuns() {}

  /** The bit width that five bits of a header stand for. */
  static int width(int code) {
    return code < NARROW ? code + 1 : WIDE[code - NARROW];
  }

  /** The code of the least width that has at least so many bits. */
  static int widthCode(int bits) {
    int code = Math.min(NARROW, Math.max(0, bits - 1));
    while (width(code) < bits) {
      code++;
    }
    return code;
  }

  static long zigzag(long value) {
    return value << 1 ^ value >> 63;
  }

  static long unzigzag(long stored) {
    return stored >>> 1 ^ -(stored & 1);
  }
}
