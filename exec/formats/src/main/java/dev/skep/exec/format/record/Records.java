package dev.skep.exec.format.record;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.util.Arrays;

/** Consecutive records of one file. Whoever is lent them may change their bytes. */
public final class Records {
  /** {@link #data} has this many bytes after the last record, so that scans may overshoot. */
  public static final int PADDING = ByteBuilder.PADDING;

  public byte[] data = Bytes.NONE;
  public int[] starts = new int[0];
  public int[] ends = new int[0];
  public int count;

  /** How many records of the split came before these. */
  public long skipped;

  /** Where {@link #data} starts in the stream that was read; -1 if the records were moved. */
  public long offset = -1;

  private final Origin origin;

  public Records(Origin origin) {
    this.origin = origin;
  }

  public Origin origin() {
    return origin;
  }

  public void add(int start, int end) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, Math.max(64, count * 2));
      ends = Arrays.copyOf(ends, starts.length);
    }
    starts[count] = start;
    ends[count++] = end;
  }

  /** Makes way for the records that follow these. */
  public void advance() {
    skipped += count;
    count = 0;
  }

  public void dropFirst(int dropped) {
    count -= dropped;
    skipped += dropped;
    System.arraycopy(starts, dropped, starts, 0, count);
    System.arraycopy(ends, dropped, ends, 0, count);
  }

  public Text text(int row) {
    return new Text(data, starts[row], ends[row] - starts[row]);
  }

  /** The file and position, for messages. */
  public String locate(int row) {
    return origin.locate(skipped + row);
  }
}
