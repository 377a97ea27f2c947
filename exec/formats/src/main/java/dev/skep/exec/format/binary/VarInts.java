package dev.skep.exec.format.binary;

import dev.skep.exec.format.ByteBuilder;
import java.nio.ByteBuffer;

/**
 * Hadoop's integers of one to nine bytes. From -112 to 127 the first byte is the number; otherwise
 * it gives the sign and how many bytes follow.
 */
public final class VarInts {
  private static final int SMALLEST_IN_ONE_BYTE = -112;
  private static final int NEGATIVE = -120;

  private VarInts() {}

  public static void write(long value, ByteBuilder out) {
    if (value >= SMALLEST_IN_ONE_BYTE && value <= Byte.MAX_VALUE) {
      out.write((int) value);
      return;
    }
    long magnitude = value < 0 ? ~value : value;
    int bytes = Long.BYTES - Long.numberOfLeadingZeros(magnitude) / 8;
    out.write((value < 0 ? NEGATIVE : SMALLEST_IN_ONE_BYTE) - bytes);
    out.writeBigEndian(magnitude, bytes);
  }

  public static long read(ByteBuffer in) {
    byte first = in.get();
    if (first >= SMALLEST_IN_ONE_BYTE) {
      return first;
    }
    long magnitude = 0;
    for (int i = following(first); i > 0; i--) {
      magnitude = magnitude << 8 | (in.get() & 0xff);
    }
    return first < NEGATIVE ? ~magnitude : magnitude;
  }

  /** How many bytes follow a number's first. */
  public static int following(byte first) {
    return first >= SMALLEST_IN_ONE_BYTE
        ? 0
        : (first < NEGATIVE ? NEGATIVE : SMALLEST_IN_ONE_BYTE) - first;
  }
}
