package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.user.Impersonation;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.Constants;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.EncryptionZone;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;

/** Any file system that Hadoop has a driver for. */
sealed class HadoopVolume implements Volume permits ObjectStoreVolume {
  final Settings settings;
  final FileSystem system;
  private final Configuration configuration;

  /** The volumes of one set of settings, because configuring one costs more than most calls. */
  private record Opened(Map<String, HadoopVolume> byRoot) {}

  HadoopVolume(String path, Settings settings) {
    this.settings = settings;
    this.configuration = HadoopSettings.configuration(settings);
    try {
      this.system = parse(path).getFileSystem(configuration);
    } catch (IOException | RuntimeException | NoClassDefFoundError e) {
      throw FileErrors.unreachable(path, e);
    }
  }

  static Volume of(String path, Settings settings) {
    return holding(path, settings);
  }

  static String qualify(String path, Settings settings) {
    return holding(path, settings).system.makeQualified(parse(path)).toString();
  }

  /** Where the trash keeps what is deleted from an existing directory; empty if it is off. */
  static Optional<String> trashFor(String directory, Settings settings) {
    try {
      return holding(directory, settings).trashFor(parse(directory)).map(Path::toString);
    } catch (IOException e) {
      throw FileErrors.unreadable("the trash of " + directory, e);
    }
  }

  /** An existing path as the file system behind a viewfs mount spells it. */
  static String resolve(String path, Settings settings) {
    try {
      return holding(path, settings).resolve(parse(path)).toString();
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  private static HadoopVolume holding(String path, Settings settings) {
    return settings
        .derived(Opened.class, unused -> new Opened(new ConcurrentHashMap<>()))
        .byRoot()
        .computeIfAbsent(
            Locations.root(path),
            root -> Impersonation.of(settings).call(() -> connect(path, settings)));
  }

  /** A file system's client keeps the user under whom it was made. */
  private static HadoopVolume connect(String path, Settings settings) {
    return ObjectStores.holds(path, settings)
        ? new ObjectStoreVolume(path, settings)
        : new HadoopVolume(path, settings);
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

  /** After each seek, a data node would start sending all the rest of the block. */
  @Override
  public InputFile openRanges(FileEntry file) {
    if (!(system instanceof DistributedFileSystem || system instanceof ViewFileSystem)
        || hasLocalCopy(file.path())) {
      return open(file);
    }
    try {
      return new RangedFile(
          file.length(), new PositionedReads(system.open(parse(file.path())), file), settings);
    } catch (IOException e) {
      throw FileErrors.unreadable(file.path(), e);
    }
  }

  @Override
  public OutputStream create(String path) {
    try {
      Path file = parse(path);
      // HDFS gives the folders that a new file implies the mode of the one above. In a warehouse
      // where all of a server's users may create tables, that would let each write the others'.
      if (Permissions.areImposedOn(settings) && !ObjectStores.holds(path, settings)) {
        system.mkdirs(file.getParent());
      }
      return system.create(file);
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

  @Override
  public void createPrivateDirectories(String path) {
    try {
      if (!system.mkdirs(parse(path), FsPermission.createImmutable((short) 0700))) {
        throw new IOException("the file system refused to create the directory");
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public String renameScope(String directory) {
    try {
      if (system instanceof DistributedFileSystem hdfs) {
        // The name node answers for the nearest directory that exists.
        EncryptionZone zone = hdfs.getEZForPath(parse(directory));
        return hdfs.getUri() + (zone == null ? "" : " zone " + zone.getPath());
      } else if (!(system instanceof ViewFileSystem)) {
        return system.getUri().toString();
      }
      String existing = directory;
      while (!exists(existing) && !Locations.parent(existing).equals(existing)) {
        existing = Locations.parent(existing);
      }
      String target = resolve(parse(existing)).toString();
      String mount =
          mountPoints().stream()
              .filter(point -> Locations.isWithin(/* path= */ directory, /* directory= */ point))
              .max(Comparator.comparing(String::length))
              .orElse(Locations.root(directory));
      boolean mounted = !Locations.root(target).equals(Locations.root(directory));
      return mounted ? mount + " on " + Volume.of(target, settings).renameScope(target) : mount;
    } catch (IOException e) {
      throw FileErrors.unreadable(directory, e);
    }
  }

  @Override
  public boolean isMountPoint(String path) {
    return mountPoints().contains(path);
  }

  /** An object store renames by copying, so there a file's time does not count. */
  @Override
  public Optional<String> fingerprint(String path) {
    try {
      String target = resolve(parse(path)).toString();
      if (!Locations.root(target).equals(Locations.root(path))
          && system instanceof ViewFileSystem) {
        return Volume.of(target, settings).fingerprint(target);
      }
      FileStatus file = system.getFileStatus(parse(path));
      if (file.isDirectory()) {
        return Optional.of(
            Fingerprints.ofListing(this, entry(file), file instanceof HdfsFileStatus));
      }
      return Optional.of(
          file instanceof HdfsFileStatus hdfs
              ? "inode " + hdfs.getFileId() + " " + file.getLen() + " " + file.getModificationTime()
              : Fingerprints.ofContents(this, entry(file)));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  /** Chooses as Hadoop's {@code Trash.moveToAppropriateTrash} does: the server's interval wins. */
  private Optional<Path> trashFor(Path directory) throws IOException {
    Path real = resolve(directory);
    FileSystem holder = real.getFileSystem(configuration);
    long serversInterval = holder.getServerDefaults(real).getTrashInterval();
    Configuration chosen = configuration;
    if (serversInterval != 0) {
      chosen = new Configuration(configuration);
      chosen.setLong(TrashFolder.INTERVAL, serversInterval);
    }
    boolean inMount =
        chosen.getBoolean(Constants.CONFIG_VIEWFS_TRASH_FORCE_INSIDE_MOUNT_POINT, false);
    Path path = inMount ? directory : real;
    Trash trash = new Trash(inMount ? system : holder, chosen);
    if (!trash.isEnabled()) {
      return Optional.empty();
    }
    // HDFS chooses by the encryption zone of a deleted path's parent.
    Path current = trash.getCurrentTrashDir(new Path(path, "entry"));
    return Locations.isWithin(path.toString(), current.getParent().toString())
        ? Optional.empty()
        : Optional.of(Path.mergePaths(current, path));
  }

  private Path resolve(Path path) throws IOException {
    return system instanceof ViewFileSystem ? system.resolvePath(path) : path;
  }

  private List<String> mountPoints() {
    return system instanceof ViewFileSystem view
        ? Arrays.stream(view.getMountPoints())
            .map(mount -> view.makeQualified(mount.getMountedOnPath()).toString())
            .toList()
        : List.of();
  }

  boolean hasLocalCopy(String path) {
    return settings.get(Locations.localCopyKey(path)) != null;
  }

  static Path parse(String path) {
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

  static FileEntry entry(FileStatus file) {
    return new FileEntry(
        file.getPath().toString(), file.getLen(), file.getModificationTime(), file.isDirectory());
  }

  /** Seeks rather than reading by position, which would open a connection for each call. */
  private record PositionedReads(FSDataInputStream in, FileEntry file)
      implements RangedFile.Fetcher {
    @Override
    public byte[] fetch(ByteRange range) throws IOException {
      byte[] bytes = new byte[Math.toIntExact(range.length())];
      try {
        in.readFully(range.start(), bytes);
      } catch (EOFException e) {
        throw FileErrors.shrunk(file.length());
      }
      return bytes;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  record HadoopFile(FSDataInputStream in) implements InputFile {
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
