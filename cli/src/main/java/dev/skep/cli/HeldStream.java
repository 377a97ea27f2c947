package dev.skep.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;

/** Keeps what is written, in memory and then in a file, until it is its turn to be shown. */
final class HeldStream extends OutputStream {
  private static final int BYTES_IN_MEMORY = 1 << 16;

  private final OutputStream target;
  private @Nullable DeferredFileOutputStream held;
  private boolean released;

  HeldStream(OutputStream target) {
    this.target = target;
  }

  /** Passes on what was held, and from now on all that comes. */
  synchronized void release() throws IOException {
    released = true;
    DeferredFileOutputStream waiting = held;
    held = null;
    if (waiting != null) {
      try {
        waiting.close();
        waiting.writeTo(target);
        target.flush();
      } finally {
        if (!waiting.isInMemory()) {
          Files.deleteIfExists(waiting.getPath());
        }
      }
    }
  }

  @Override
  public void write(int single) throws IOException {
    write(new byte[] {(byte) single}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (held == null && !released) {
      held =
          DeferredFileOutputStream.builder()
              .setThreshold(BYTES_IN_MEMORY)
              .setPrefix("skep-output-")
              .get();
    }
    (held == null ? target : held).write(bytes, offset, length);
  }

  @Override
  public synchronized void flush() throws IOException {
    if (released) {
      target.flush();
    }
  }
}
