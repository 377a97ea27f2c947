package dev.skep.exec.value;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.WritableUtils;

/** Hive's binary form of a timestamp, which its binary rows hold and its buckets hash. */
public final class TimestampBytes {
  private TimestampBytes() {}

  /** The seconds' low 31 bits, then the fraction and the higher bits where there are any. */
  public static Text of(long seconds, long nanos) {
    boolean wide = seconds >> 31 != 0;
    boolean more = wide || nanos != 0;
    try (DataOutputBuffer out = new DataOutputBuffer()) {
      out.writeInt((int) (seconds & Integer.MAX_VALUE) | (more ? Integer.MIN_VALUE : 0));
      if (more) {
        WritableUtils.writeVLong(out, wide ? ~reversedDigits(nanos) : reversedDigits(nanos));
      }
      if (wide) {
        WritableUtils.writeVLong(out, seconds >> 31);
      }
      return new Text(out.getData(), 0, out.getLength());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
