package dev.skep.exec.vector;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A column in the BYTES layout. Entry {@code e} is {@code lengths[e]} bytes of {@code data} from
 * {@code starts[e]}. Row {@code r} is entry {@code r}, or {@code codes[r]} under a dictionary.
 *
 * <p>A vector is filled in one of two ways, which do not mix: {@link #set(int, byte[], int, int)}
 * copies into a buffer of its own, while a reader may point the fields at its own arrays.
 */
public final class BytesVector extends Vector {
  public byte[] data = Bytes.NONE;
  public int[] starts;
  public int[] lengths;

  /**
   * The entry of each row, under a dictionary. What is learnt about an entry is remembered for as
   * long as {@code starts} is the same array, so each dictionary needs a new one.
   */
  public int @Nullable [] codes;

  private int used;

  public BytesVector(DataType type, int capacity) {
    super(type);
    starts = new int[capacity];
    lengths = new int[capacity];
  }

  public int start(int row) {
    return starts[codes == null ? row : codes[row]];
  }

  public int length(int row) {
    return lengths[codes == null ? row : codes[row]];
  }

  public void set(int row, byte[] bytes, int start, int length) {
    if (length > data.length - used - Long.BYTES) {
      reserveBytes(length);
    }
    if (length <= Long.BYTES && start <= bytes.length - Long.BYTES) {
      Bytes.putWord(data, used, Bytes.word(bytes, start));
    } else {
      System.arraycopy(bytes, start, data, used, length);
    }
    starts[row] = used;
    lengths[row] = length;
    used += length;
  }

  /**
   * Becomes a view of some rows of {@code source}, valid for as long as that is. No bytes are
   * copied, and a dictionary stays one.
   */
  public void pointAt(BytesVector source, int[] rows, int count) {
    data = source.data;
    int[] sourceCodes = source.codes;
    if (sourceCodes != null) {
      starts = source.starts;
      lengths = source.lengths;
      codes = gather(sourceCodes, rows, count, codes);
    } else {
      // Under a dictionary these arrays were the source's.
      starts = gather(source.starts, rows, count, codes == null ? starts : null);
      lengths = gather(source.lengths, rows, count, codes == null ? lengths : null);
      codes = null;
    }
    copyNulls(source, rows, 0, count, 0);
  }

  /**
   * As {@link #pointAt}, but with the rows of {@code source} as the entries of a dictionary. The
   * source has none of its own, and never changes.
   */
  public void pointAtEntries(BytesVector source, int[] rows, int count) {
    data = source.data;
    starts = source.starts;
    lengths = source.lengths;
    codes = codes == null || codes.length < count ? new int[rows.length] : codes;
    System.arraycopy(rows, 0, codes, 0, count);
    copyNulls(source, rows, 0, count, 0);
  }

  private static int[] gather(int[] source, int[] rows, int count, int @Nullable [] reusable) {
    int[] target = reusable == null || reusable.length < count ? new int[count] : reusable;
    for (int i = 0; i < count; i++) {
      target[i] = source[rows[i]];
    }
    return target;
  }

  /** The bytes copied in since the last reset. */
  public int usedBytes() {
    return used;
  }

  /** Makes room to copy in {@code count} more bytes. */
  public void reserveBytes(long count) {
    long needed = used + count + Long.BYTES;
    if (needed > data.length) {
      data =
          Arrays.copyOf(
              data, Math.toIntExact(Math.max(needed, Math.min(2L * data.length, 1L << 30))));
    }
  }

  @Override
  public void reset() {
    super.reset();
    used = 0;
  }

  @Override
  public int capacity() {
    return codes == null ? starts.length : codes.length;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    BytesVector bytes = (BytesVector) other;
    return Bytes.compare(
        data, start(row), length(row), bytes.data, bytes.start(otherRow), bytes.length(otherRow));
  }

  @Override
  public long bytesOf(int @Nullable [] rows, int from, int count, long enough) {
    return 9L * count + textBytes(rows, from, count);
  }

  @Override
  public long sizeInBytes() {
    return data.length + 9L * starts.length;
  }

  @Override
  Object box(int row) {
    return new Text(data, start(row), length(row));
  }

  @Override
  void unbox(int row, Object value) {
    Text text = (Text) value;
    set(row, text.bytes(), text.start(), text.length());
  }

  @Override
  void resize(int capacity) {
    starts = Arrays.copyOf(starts, capacity);
    lengths = Arrays.copyOf(lengths, capacity);
  }

  @Override
  void copyValues(Vector source, int @Nullable [] rows, int from, int count, int at) {
    BytesVector bytes = (BytesVector) source;
    reserveBytes(bytes.textBytes(rows, from, count));
    for (int i = 0; i < count; i++) {
      int row = rows == null ? from + i : rows[from + i];
      if (!bytes.isNull(row)) {
        set(at + i, bytes.data, bytes.start(row), bytes.length(row));
      }
    }
  }

  private long textBytes(int @Nullable [] rows, int from, int count) {
    long total = 0;
    if (rows == null && nulls == null && codes == null) {
      for (int row = from; row < from + count; row++) {
        total += lengths[row];
      }
      return total;
    }
    for (int i = from; i < from + count; i++) {
      int row = rows == null ? i : rows[i];
      total += isNull(row) ? 0 : length(row);
    }
    return total;
  }
}
