package dev.skep.exec.format;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.ByteRange;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.util.List;

/**
 * An open file that is held to the length at which it was listed. If another program has cut or
 * replaced it since, its early end would otherwise pass for the end of its rows.
 */
public final class ListedFile implements InputFile {
  private final InputFile file;
  private final long listedLength;
  private long bytesRead;

  /** For reading forwards. */
  public ListedFile(FileEntry entry, Settings settings) {
    this(Volume.of(entry.path(), settings).open(entry), entry.length());
  }

  private ListedFile(InputFile file, long listedLength) {
    this.file = file;
    this.listedLength = listedLength;
  }

  /** For reading a footer, and then the parts that it points at. */
  public static ListedFile inRanges(FileEntry entry, Settings settings) {
    return new ListedFile(Volume.of(entry.path(), settings).openRanges(entry), entry.length());
  }

  @Override
  public boolean isRemote() {
    return file.isRemote();
  }

  @Override
  public void prefetch(List<ByteRange> ranges, long memory) {
    file.prefetch(ranges, memory);
  }

  @Override
  public int read(long position, byte[] buffer, int offset, int length) throws IOException {
    int count = file.read(position, buffer, offset, length);
    if (count < 0 && position < listedLength) {
      throw FileErrors.shrunk(listedLength);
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
