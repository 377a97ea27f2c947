package dev.skep.exec.format;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.storage.Volume;
import java.io.IOException;

/**
 * An open file that is held to the length at which it was listed. If another program has cut or
 * replaced it since, its early end would otherwise pass for the end of its rows.
 */
public final class ListedFile implements InputFile {
  private final InputFile file;
  private final long listedLength;
  private long bytesRead;

  public ListedFile(FileEntry entry, Settings settings) {
    this.file = Volume.of(entry.path(), settings).open(entry.path());
    this.listedLength = entry.length();
  }

  /** No {@code EOFException}, which libraries take for a proper end. */
  public static IOException shrunk(long listedLength) {
    return new IOException(
        "the file is shorter than the "
            + listedLength
            + " bytes that it had when it was listed; it changed during the statement");
  }

  @Override
  public int read(long position, byte[] buffer, int offset, int length) throws IOException {
    int count = file.read(position, buffer, offset, length);
    if (count < 0 && position < listedLength) {
      throw shrunk(listedLength);
    }
    bytesRead += Math.max(count, 0);
    return count;
  }

  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
