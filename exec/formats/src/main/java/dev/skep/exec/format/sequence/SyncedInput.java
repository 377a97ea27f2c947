package dev.skep.exec.format.sequence;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.binary.VarInts;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.format.record.SplitStream;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A split of a file whose records are interrupted by sync marks: -1 in four bytes, and 16 random
 * bytes that the header announces. A split owns what follows the marks that start in it.
 */
final class SyncedInput implements Closeable {
  static final int ESCAPE = -1;
  static final int SYNC_BYTES = 16;

  private static final int BUFFER_BYTES = 1 << 16;

  private final FileSplit split;
  private final SplitStream file;
  private final ByteBuffer buffer;
  private byte[] sync = Bytes.NONE;

  SyncedInput(FileSplit split, TaskContext context) {
    this.split = split;
    this.file = new SplitStream(split.file(), 0, context);
    this.buffer =
        ByteBuffer.allocate(
                (int) Math.min(BUFFER_BYTES, split.file().length() + FileKind.HEAD_BYTES))
            .limit(0);
  }

  /** Reads the four bytes that start the file, and gives the first of them. */
  byte readMagic(FileKind expected) throws IOException {
    require((int) Math.min(FileKind.HEAD_BYTES, split.file().length()));
    FileKind kind =
        FileKind.of(Arrays.copyOf(buffer.array(), Math.min(FileKind.HEAD_BYTES, buffer.limit())));
    if (kind != expected) {
      throw new IOException(kind.mismatch(expected));
    }
    return readBytes(4)[0];
  }

  Map<String, String> readMetadata() throws IOException {
    Map<String, String> metadata = new HashMap<>();
    for (int i = readInt(); i > 0; i--) {
      metadata.put(readString(), readString());
    }
    return metadata;
  }

  /** Reads the mark that ends the header, and moves on to the split's first. */
  void endHeader() throws IOException {
    sync = readBytes(SYNC_BYTES);
    if (split.start() == 0) {
      return;
    }
    skip(Math.max(0, split.start() - position()));
    int markBytes = Integer.BYTES + SYNC_BYTES;
    while (position() < end() && remaining() >= markBytes) {
      require(markBytes);
      int at = buffer.position();
      if (buffer.getInt(at) == ESCAPE
          && Bytes.equal(buffer.array(), at + Integer.BYTES, SYNC_BYTES, sync, 0, SYNC_BYTES)) {
        return;
      }
      buffer.get();
    }
    skip(remaining());
  }

  /** Passes any marks before the next record; false if that record is not this split's. */
  boolean nextRecord() throws IOException {
    while (remaining() > 0) {
      require(Integer.BYTES);
      if (buffer.getInt(buffer.position()) != ESCAPE) {
        return true;
      } else if (position() >= end()) {
        return false;
      }
      buffer.getInt();
      if (!Arrays.equals(readBytes(SYNC_BYTES), sync)) {
        throw damaged();
      }
    }
    return false;
  }

  boolean readBoolean() throws IOException {
    return readBytes(1)[0] != 0;
  }

  int readInt() throws IOException {
    require(Integer.BYTES);
    return buffer.getInt();
  }

  long readVarInt() throws IOException {
    require(1);
    require(1 + VarInts.following(buffer.get(buffer.position())));
    return VarInts.read(buffer);
  }

  String readString() throws IOException {
    return new String(readBytes(readVarInt()), StandardCharsets.UTF_8);
  }

  StreamCodec readCodec() throws IOException {
    try {
      return StreamCodec.named(readString());
    } catch (SkepException unsupported) {
      throw new IOException(unsupported.detail(), unsupported);
    }
  }

  byte[] readBytes(long length) throws IOException {
    checkLength(length);
    byte[] bytes = new byte[(int) length];
    int done = 0;
    while (done < bytes.length) {
      require(1);
      int count = Math.min(buffer.remaining(), bytes.length - done);
      buffer.get(bytes, done, count);
      done += count;
    }
    return bytes;
  }

  void skip(long length) throws IOException {
    if (length < 0 || length > remaining()) {
      throw damaged();
    }
    int buffered = (int) Math.min(length, buffer.remaining());
    buffer.position(buffer.position() + buffered);
    file.skipNBytes(length - buffered);
  }

  IOException damaged() {
    return new IOException("damaged or cut short near byte " + position());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void checkLength(long length) throws IOException {
    if (length < 0 || length > Math.min(remaining(), Integer.MAX_VALUE - Records.PADDING)) {
      throw damaged();
    }
  }

  private long position() {
    return file.position() - buffer.remaining();
  }

  private long end() {
    return split.start() + split.length();
  }

  private long remaining() {
    return split.file().length() - position();
  }

  private void require(int count) throws IOException {
    if (buffer.remaining() < count) {
      buffer.compact();
      int read = file.readNBytes(buffer.array(), buffer.position(), buffer.remaining());
      buffer.position(buffer.position() + read).flip();
      if (buffer.remaining() < count) {
        throw damaged();
      }
    }
  }
}
