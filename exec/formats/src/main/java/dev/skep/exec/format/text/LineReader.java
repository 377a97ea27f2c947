package dev.skep.exec.format.text;

import dev.skep.exec.format.record.Origin;
import dev.skep.exec.format.record.RecordSource;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.Batch;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into lines, which stay in the read buffer. As in Hadoop, LF, CRLF and CR each end a
 * line, and a split leaves its first line to the split before it.
 */
public final class LineReader implements RecordSource {
  /** Small enough for a batch and its columns to stay in the processor's cache. */
  private static final int BUFFER_BYTES = 1 << 18;

  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
  private static final long ONES = 0x0101010101010101L;

  private final InputStream in;
  private final Records records;
  private final LongSupplier splitEnd;
  private final byte[] delimiter;
  private final int maxLineBytes;
  private byte[] buffer;
  private long bufferOffset;
  private @Nullable Continuation continuation;
  private int position;
  private int limit;
  private int lastBatchBytes;
  private int markBytes;
  private boolean started;
  private boolean exhausted;

  /**
   * @param splitEnd lines that start after this byte of the stream belong to the next split
   * @param expectedBytes keeps the buffer of a small file small
   * @param delimiter what ends a line; empty for the usual line ends
   */
  LineReader(
      InputStream in,
      Origin origin,
      LongSupplier splitEnd,
      long expectedBytes,
      byte[] delimiter,
      Settings settings) {
    this.in = in;
    this.records = new Records(origin);
    this.splitEnd = splitEnd;
    this.delimiter = delimiter;
    this.maxLineBytes = (int) Math.min(settings.get(TextSettings.MAX_LINE_BYTES), 1 << 30);
    this.buffer = new byte[(int) Math.min(expectedBytes + 1024, BUFFER_BYTES) + Records.PADDING];
  }

  /** All lines of a stream that is no file. */
  public static LineReader of(InputStream in, String name, Settings settings) {
    return new LineReader(
        in, new Origin(name, "line", 0), () -> Long.MAX_VALUE, 1 << 16, Bytes.NONE, settings);
  }

  /** Makes records of several lines where the format asks for it. */
  void continueLines(Continuation rule) {
    continuation = rule;
  }

  @Override
  public @Nullable Records next() throws IOException {
    if (!started) {
      start();
    }
    records.advance();
    if (limit - position < lastBatchBytes && ownsNextLine()) {
      fill();
    }
    return collect(Batch.ROWS) ? records : null;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void start() throws IOException {
    started = true;
    fill();
    if (records.origin().start() > 0) {
      Continuation rule = continuation;
      continuation = null; // What is skipped may be the middle of a record.
      collect(1);
      records.count = 0;
      continuation = rule;
    } else if (matches(BYTE_ORDER_MARK, 0)) {
      position = BYTE_ORDER_MARK.length;
      markBytes = position;
    }
  }

  private boolean ownsNextLine() {
    return bufferOffset + position <= lastOwnedStart();
  }

  /** The first line is the first split's, even if the byte order mark is longer than that split. */
  private long lastOwnedStart() {
    return Math.max(splitEnd.getAsLong(), markBytes);
  }

  private boolean collect(int wanted) throws IOException {
    while (ownsNextLine() && !(exhausted && position >= limit)) {
      int from = position;
      long owned = lastOwnedStart();
      int lastStart = owned >= bufferOffset + limit ? limit - 1 : (int) (owned - bufferOffset);
      boolean whole = true;
      while (whole && records.count < wanted && position <= lastStart) {
        whole = takeLine();
      }
      if (records.count > 0) {
        lastBatchBytes = position - from;
        records.data = buffer;
        records.offset = records.origin().start() + bufferOffset;
        return true;
      }
      fill();
    }
    return false;
  }

  /** False if the buffer does not hold all of the line and its end. */
  private boolean takeLine() throws IOException {
    int end = delimiter.length == 0 ? findLineEnd(buffer, position) : findDelimiter();
    if (continuation != null) {
      end = continued(continuation, end);
    }
    if (end - position > maxLineBytes) {
      throw new IOException(
          "line "
              + (records.skipped + records.count + 1)
              + (records.origin().start() == 0 ? "" : " after byte " + records.origin().start())
              + " is longer than "
              + TextSettings.MAX_LINE_BYTES.key()
              + " ("
              + maxLineBytes
              + ")");
    }
    // A CR at the buffer's end may be half of a CRLF.
    if (end >= limit - 1 && !exhausted) {
      return false;
    }

    records.add(position, end);
    if (delimiter.length > 0) {
      position = end + delimiter.length;
    } else {
      position = buffer[end] == '\r' && buffer[end + 1] == '\n' ? end + 2 : end + 1;
    }
    return true;
  }

  /** A split cannot know that it starts inside a record, so the split before it objects. */
  private int continued(Continuation rule, int lineEnd) throws IOException {
    int end = rule.recordEnd(buffer, position, lineEnd, limit, exhausted);
    if (end == lineEnd || (end >= limit - 1 && !exhausted)) {
      return end;
    }
    int lastLine = end;
    while (buffer[lastLine - 1] != '\n' && buffer[lastLine - 1] != '\r') {
      lastLine--;
    }
    if (bufferOffset + lastLine > lastOwnedStart()) {
      throw new IOException(
          "a quoted line break lies where the file was split; set "
              + TextSettings.QUOTED_LINE_BREAKS.key()
              + "=true to read it whole");
    }
    return end;
  }

  /** The LF that {@link #fill} puts after the data ends the search. */
  private static int findLineEnd(byte[] bytes, int from) {
    int at = from;
    while (true) {
      // Bytes from 10 to 15, LF and CR among them, become less than 6. The first hit is exact.
      long word = Bytes.word(bytes, at) ^ (0x0f * ONES);
      long hits = (word - 6 * ONES) & ~word & (ONES << 7);
      if (hits == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(hits) >>> 3;
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        return at;
      }
      at++;
    }
  }

  private int findDelimiter() {
    int at = position;
    while (at < limit && !(buffer[at] == delimiter[0] && matches(delimiter, at))) {
      at++;
    }
    return at;
  }

  private boolean matches(byte[] expected, int at) {
    return expected.length <= limit - at
        && Arrays.equals(buffer, at, at + expected.length, expected, 0, expected.length);
  }

  /**
   * Moves the unread bytes to the front, of a larger buffer if they fill this one, and reads on.
   */
  private void fill() throws IOException {
    if (exhausted) {
      return;
    }
    int unread = limit - position;
    int capacity = buffer.length - Records.PADDING;
    byte[] target = buffer;
    if (unread == capacity) {
      Heap.checkPiece(unread, "a line of a text file");
      capacity = (int) Math.min(2L * capacity, maxLineBytes + 2L + delimiter.length);
      target = new byte[capacity + Records.PADDING];
    }
    System.arraycopy(buffer, position, target, 0, unread);
    buffer = target;
    bufferOffset += position;
    position = 0;
    limit = unread + in.readNBytes(buffer, unread, capacity - unread);
    exhausted = limit < capacity;
    buffer[limit] = '\n';
  }
}
