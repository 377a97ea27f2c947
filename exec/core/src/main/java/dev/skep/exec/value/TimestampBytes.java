package dev.skep.exec.value;

import java.nio.ByteBuffer;

/** Hive's binary form of a timestamp, which its binary rows hold and its buckets hash. */
public final class TimestampBytes {
  private TimestampBytes() {}

  /** The seconds' low 31 bits, then the fraction and the higher bits where there are any. */
  public static Text of(long seconds, long nanos) {
    boolean wide = seconds >> 31 != 0;
    boolean more = wide || nanos != 0;
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + 2 * (1 + Long.BYTES));
    out.putInt((int) (seconds & Integer.MAX_VALUE) | (more ? Integer.MIN_VALUE : 0));
    if (more) {
      putVariable(out, wide ? ~reversedDigits(nanos) : reversedDigits(nanos));
    }
    if (wide) {
      putVariable(out, seconds >> 31);
    }
    return new Text(out.array(), 0, out.position());
  }

  /** Hadoop's "VLong": a small number itself, or a byte of sign and length and then the digits. */
  private static void putVariable(ByteBuffer out, long number) {
    if (number >= -112 && number <= 127) {
      out.put((byte) number);
      return;
    }
    long magnitude = number < 0 ? ~number : number;
    int bytes = Long.BYTES - Long.numberOfLeadingZeros(magnitude) / Byte.SIZE;
    out.put((byte) ((number < 0 ? -120 : -112) - bytes));
    for (int i = bytes - 1; i >= 0; i--) {
      out.put((byte) (magnitude >>> (i * Byte.SIZE)));
    }
  }

  /** The nine digits of a fraction backwards, which makes a round one small. */
  public static long reversedDigits(long nanos) {
    long reversed = 0;
    long rest = nanos;
    for (int i = 0; i < 9; i++) {
      reversed = reversed * 10 + rest % 10;
      rest /= 10;
    }
    return reversed;
  }
}
