package dev.skep.exec.format.sequence;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.binary.VarInts;
import dev.skep.exec.format.codec.StreamCodec;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A new file of the kind that {@link SyncedInput} reads. */
final class SyncedOutput implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** What has not reached the file yet. */
  final ByteBuilder bytes = new ByteBuilder();

  private final OutputStream out;

  /** Whether a long run has reached the file since the last mark. */
  private boolean unmarked;

  private final byte[] sync = new byte[SyncedInput.SYNC_BYTES];

  SyncedOutput(OutputStream out) {
    this.out = out;
    new Random().nextBytes(sync);
  }

  void writeString(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    VarInts.write(utf8.length, bytes);
    bytes.write(utf8);
  }

  /** A long run of bytes goes straight to the file. */
  void write(byte[] stored) throws IOException {
    if (stored.length < BUFFER_BYTES) {
      bytes.write(stored);
    } else {
      bytes.drainTo(out);
      out.write(stored);
      unmarked = true;
    }
  }

  void writeInt(int value) {
    bytes.writeBigEndian(value, Integer.BYTES);
  }

  /** The codec's name if there is one, the metadata and the mark. */
  void endHeader(@Nullable StreamCodec codec, Map<String, String> metadata) {
    if (codec != null) {
      writeString(codec.className());
    }
    writeInt(metadata.size());
    metadata.forEach(
        (key, value) -> {
          writeString(key);
          writeString(value);
        });
    bytes.write(sync);
  }

  void mark() throws IOException {
    unmarked = false;
    bytes.drainTo(out);
    writeInt(SyncedInput.ESCAPE);
    bytes.write(sync);
  }

  void markIfDue() throws IOException {
    if (unmarked || bytes.size() >= BUFFER_BYTES) {
      mark();
    }
  }

  /** Empties a builder, and gives its contents as the file stores them. */
  static byte[] drain(ByteBuilder contents, @Nullable StreamCodec codec) throws IOException {
    byte[] stored =
        codec == null ? contents.toByteArray() : codec.compress(contents.array(), contents.size());
    contents.release();
    return stored;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      bytes.drainTo(out);
    }
  }
}
