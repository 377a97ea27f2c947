package dev.skep.exec.format.sequence;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.binary.VarInts;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.format.record.RecordTarget;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as the Text values of a SequenceFile, under empty keys.
 *
 * <p>Hadoop's writer measured 200 ms of processor time for a first file, against 4 ms for this one,
 * and needs a native library for zstd.
 */
final class SequenceWriter implements RecordTarget {
  private static final int BLOCK_BYTES = 1_000_000;
  private static final byte[] EMPTY_KEY = new byte[Integer.BYTES];

  private final SyncedOutput out;
  private final @Nullable StreamCodec codec;
  private final boolean inBlocks;
  private final ByteBuilder record = new ByteBuilder();
  private final ByteBuilder keyLengths = new ByteBuilder();
  private final ByteBuilder keys = new ByteBuilder();
  private final ByteBuilder valueLengths = new ByteBuilder();
  private final ByteBuilder values = new ByteBuilder();

  SequenceWriter(OutputStream file, @Nullable StreamCodec codec, boolean inBlocks) {
    this.out = new SyncedOutput(file);
    this.codec = codec;
    this.inBlocks = inBlocks;
    out.bytes.write("SEQ\6");
    out.writeString(SequenceFiles.BYTES);
    out.writeString(SequenceFiles.TEXT);
    out.bytes.write(codec == null ? 0 : 1);
    out.bytes.write(inBlocks ? 1 : 0);
    out.endHeader(codec, Map.of());
  }

  @Override
  public ByteBuilder buffer() {
    return record;
  }

  @Override
  public void endRecord() throws IOException {
    int start = values.size();
    VarInts.write(record.size(), values);
    record.drainTo(values);
    if (inBlocks) {
      keyLengths.write(EMPTY_KEY.length);
      keys.write(EMPTY_KEY);
      VarInts.write(values.size() - start, valueLengths);
      if (values.size() >= BLOCK_BYTES) {
        writeBlock();
      }
    } else {
      byte[] stored = SyncedOutput.drain(values, codec);
      out.markIfDue();
      out.writeInt(EMPTY_KEY.length + stored.length);
      out.writeInt(EMPTY_KEY.length);
      out.bytes.write(EMPTY_KEY);
      out.write(stored);
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      if (keys.size() > 0) {
        writeBlock();
      }
    }
  }

  private void writeBlock() throws IOException {
    out.mark();
    VarInts.write(keyLengths.size(), out.bytes);
    for (ByteBuilder part : List.of(keyLengths, keys, valueLengths, values)) {
      byte[] stored = SyncedOutput.drain(part, codec);
      VarInts.write(stored.length, out.bytes);
      out.write(stored);
    }
  }
}
