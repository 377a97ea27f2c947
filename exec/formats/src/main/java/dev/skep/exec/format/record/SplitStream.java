package dev.skep.exec.format.record;

import dev.skep.exec.format.ListedFile;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.task.TaskContext;
import java.io.IOException;
import java.io.InputStream;

/** A file's bytes from a position on. Closing it adds what was read to the task's counters. */
public final class SplitStream extends InputStream {
  private final InputFile file;
  private final TaskContext context;
  private long position;
  private long bytesRead;

  public SplitStream(FileEntry entry, long start, TaskContext context) {
    this.file = new ListedFile(entry, context.settings());
    this.context = context;
    this.position = start;
  }

  public long position() {
    return position;
  }

  public void seek(long newPosition) {
    position = newPosition;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = length == 0 ? 0 : file.read(position, buffer, offset, length);
    position += Math.max(count, 0);
    bytesRead += Math.max(count, 0);
    return count;
  }

  /** Skipped bytes count as read, so that the count says how far reading has come. */
  @Override
  public long skip(long count) {
    position += count;
    bytesRead += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    context.count(TaskContext.BYTES_READ, bytesRead);
    bytesRead = 0;
    file.close();
  }
}
