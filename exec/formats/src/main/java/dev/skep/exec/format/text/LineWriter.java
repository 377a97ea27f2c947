package dev.skep.exec.format.text;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.record.RecordTarget;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Writes records one after another, each followed by a line end. */
public final class LineWriter implements RecordTarget {
  private static final int BUFFER_BYTES = 1 << 16;

  private final OutputStream out;
  private final byte[] lineEnd;
  private final ByteBuilder buffer = new ByteBuilder();

  public LineWriter(OutputStream out, String lineEnd) {
    this.out = out;
    this.lineEnd = lineEnd.getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public ByteBuilder buffer() {
    return buffer;
  }

  @Override
  public void endRecord() throws IOException {
    for (byte b : lineEnd) {
      buffer.write(b);
    }
    if (buffer.size() >= BUFFER_BYTES) {
      buffer.drainTo(out);
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      buffer.drainTo(out);
    }
  }
}
