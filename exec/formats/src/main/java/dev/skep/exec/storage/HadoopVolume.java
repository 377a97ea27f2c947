package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Any file system that Hadoop has a driver for. */
final class HadoopVolume implements Volume {
  /** The last volume asked for, because configuring one costs more than most calls to it. */
  private static volatile @Nullable HadoopVolume recent;

  private final String root;
  private final Settings settings;
  private final FileSystem system;

  private HadoopVolume(String root, Settings settings, FileSystem system) {
    this.root = root;
    this.settings = settings;
    this.system = system;
  }

  static Volume of(String path, Settings settings) {
    return holding(path, settings);
  }

  static String qualify(String path, Settings settings) {
    return holding(path, settings).system.makeQualified(parse(path)).toString();
  }

  private static HadoopVolume holding(String path, Settings settings) {
    String root = Locations.root(path);
    HadoopVolume volume = recent;
    if (volume == null || volume.settings != settings || !volume.root.equals(root)) {
      try {
        FileSystem system = parse(path).getFileSystem(HadoopSettings.configuration(settings));
        volume = new HadoopVolume(root, settings, system);
      } catch (IOException | RuntimeException e) {
        throw ErrorCode.INVALID_PATH.raise(path, e.getMessage()).causedBy(e);
      }
      recent = volume;
    }
    return volume;
  }

  @Override
  public Optional<FileEntry> status(String path) {
    try {
      return Optional.of(entry(system.getFileStatus(parse(path))));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  @Override
  public List<FileEntry> list(String directory) {
    try {
      List<FileEntry> entries = entries(system.listStatus(parse(directory)));
      String self = system.makeQualified(parse(directory)).toString();
      return entries.size() == 1 && entries.get(0).path().equals(self) ? List.of() : entries;
    } catch (FileNotFoundException e) {
      return List.of();
    } catch (IOException e) {
      throw FileErrors.unreadable(directory, e);
    }
  }

  @Override
  public List<FileEntry> glob(String pattern) {
    try {
      FileStatus[] matches = system.globStatus(parse(pattern));
      return matches == null ? List.of() : entries(matches);
    } catch (IOException e) {
      throw FileErrors.unreadable(pattern, e);
    }
  }

  @Override
  public InputFile open(String path) {
    String copy = settings.get(Locations.localCopyKey(path));
    if (copy != null) {
      return LocalVolume.INSTANCE.open(copy);
    }
    try {
      return new HadoopFile(system.open(parse(path)));
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  @Override
  public OutputStream create(String path) {
    try {
      return system.create(parse(path));
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public boolean createExclusively(String path, byte[] contents) {
    try (OutputStream out = system.create(parse(path), false)) {
      out.write(contents);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void writeDurably(String path, byte[] contents) {
    Path target = system.makeQualified(parse(path));
    Path draft = new Path(target.getParent(), "./." + target.getName() + ".draft");
    try {
      try (FSDataOutputStream out = system.create(draft)) {
        out.write(contents);
        out.hsync();
      }
      FileContext.getFileContext(system.getUri(), system.getConf())
          .rename(draft, target, Options.Rename.OVERWRITE);
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void sync(String path) {
    // A closed file is replicated, and the name node journals each change of a directory.
  }

  @Override
  public void rename(String from, String to) {
    try {
      Path target = system.makeQualified(parse(to));
      // Hadoop would move the source into a directory that exists.
      if (system.exists(target)) {
        throw new IOException("it already exists");
      }
      system.mkdirs(target.getParent());
      if (!system.rename(parse(from), target)) {
        throw new IOException("the file system refused the move");
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(to + " (from " + from + ")", e);
    }
  }

  @Override
  public boolean delete(String path) {
    try {
      return system.delete(parse(path), true);
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void createDirectories(String path) {
    try {
      if (!system.mkdirs(parse(path))) {
        throw new IOException("the file system refused to create the directory");
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  private static Path parse(String path) {
    try {
      return new Path(path);
    } catch (IllegalArgumentException e) {
      throw ErrorCode.INVALID_PATH.raise(path, e.getMessage()).causedBy(e);
    }
  }

  private static List<FileEntry> entries(FileStatus[] statuses) {
    return Arrays.stream(statuses)
        .map(HadoopVolume::entry)
        .sorted(Comparator.comparing(FileEntry::path))
        .toList();
  }

  private static FileEntry entry(FileStatus file) {
    return new FileEntry(
        file.getPath().toString(), file.getLen(), file.getModificationTime(), file.isDirectory());
  }

  /** Seeks rather than reading by position, which would open a connection for each call. */
  private record HadoopFile(FSDataInputStream in) implements InputFile {
    @Override
    public synchronized int read(long position, byte[] buffer, int offset, int length)
        throws IOException {
      if (in.getPos() != position) {
        in.seek(position);
      }
      return in.read(buffer, offset, length);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
