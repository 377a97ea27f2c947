package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.scan.AllowedFormats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.user.Impersonation;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Lets Iceberg's library use Skep's volumes. A file that is closed outlasts a crash.
 *
 * <p>Whoever can write a file can write metadata, so it may lead only where the session's user may
 * go, or into the table's own folder.
 *
 * @param tableLocation as the catalog has it
 */
public record VolumeIo(Settings settings, String tableLocation) implements FileIO {
  private static final int MOST_BUFFERED = 1 << 20;

  public VolumeIo {
    // Settles the user now, since Iceberg also reads on threads that all sessions share.
    Impersonation.of(settings);
  }

  public AllowedPaths allowedPaths() {
    return AllowedPaths.of(settings).including(tableLocation);
  }

  /** Refuses metadata that would have a write load a class, or put its files out of bounds. */
  TableMetadata checked(TableMetadata metadata) {
    if (Permissions.areImposedOn(settings)) {
      AllowedPaths allowed = allowedPaths();
      allowed.check(metadata.location());
      Map<String, String> ofWrites = new HashMap<>(metadata.properties());
      ofWrites.keySet().removeIf(key -> !key.startsWith("write."));
      new AllowedFormats(settings).checkProperties(ofWrites, allowed);
    }
    return metadata;
  }

  @Override
  public InputFile newInputFile(String path) {
    return new Input(this, path, -1);
  }

  @Override
  public InputFile newInputFile(String path, long length) {
    return new Input(this, path, length);
  }

  @Override
  public OutputFile newOutputFile(String path) {
    return new Output(this, path);
  }

  @Override
  public void deleteFile(String path) {
    volume(path).delete(path);
  }

  Volume volume(String path) {
    allowedPaths().check(path);
    return Volume.of(path, settings);
  }

  FileEntry status(String path) {
    return volume(path).status(path).orElseThrow(() -> missing(path));
  }

  private static NotFoundException missing(String path) {
    return new NotFoundException("the file %s is missing", path);
  }

  private record Input(VolumeIo io, String location, long knownLength) implements InputFile {
    @Override
    public long getLength() {
      return knownLength >= 0 ? knownLength : io.status(location).length();
    }

    @Override
    public SeekableInputStream newStream() {
      FileEntry file = new FileEntry(location, getLength(), 0);
      int size = (int) Math.max(1, Math.min(file.length(), MOST_BUFFERED));
      try {
        return new Reader(io.volume(location).open(file), size);
      } catch (SkepException e) {
        throw exists() ? e : missing(location);
      }
    }

    @Override
    public boolean exists() {
      return io.volume(location).exists(location);
    }
  }

  private record Output(VolumeIo io, String location) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      if (toInputFile().exists()) {
        throw new AlreadyExistsException("the file %s", location);
      }
      return createOrOverwrite();
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return new Writer(io.volume(location), location);
    }

    @Override
    public InputFile toInputFile() {
      return io.newInputFile(location);
    }
  }

  private static final class Reader extends SeekableInputStream {
    private final dev.skep.exec.storage.InputFile file;
    private final byte[] buffer;
    private long bufferStart;
    private int buffered;
    private long position;

    Reader(dev.skep.exec.storage.InputFile file, int bufferSize) {
      this.file = file;
      this.buffer = new byte[bufferSize];
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void seek(long to) {
      position = to;
    }

    @Override
    public int read() throws IOException {
      return fill() ? buffer[(int) (position++ - bufferStart)] & 0xff : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (length == 0 || !fill()) {
        return length == 0 ? 0 : -1;
      }
      int from = (int) (position - bufferStart);
      int count = Math.min(length, buffered - from);
      System.arraycopy(buffer, from, target, offset, count);
      position += count;
      return count;
    }

    private boolean fill() throws IOException {
      if (position < bufferStart || position >= bufferStart + buffered) {
        bufferStart = position;
        buffered = 0;
        buffered = Math.max(0, file.read(position, buffer, 0, buffer.length));
      }
      return buffered > 0;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  private static final class Writer extends PositionOutputStream {
    private final Volume volume;
    private final String path;
    private final OutputStream out;
    private long position;
    private boolean closed;

    Writer(Volume volume, String path) {
      this.volume = volume;
      this.path = path;
      this.out = new BufferedOutputStream(volume.create(path));
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        out.close();
        volume.sync(path);
        volume.sync(Locations.parent(path));
      }
    }
  }
}
