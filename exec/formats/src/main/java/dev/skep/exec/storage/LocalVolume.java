package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.PatternSyntaxException;

/** The local disk, through NIO. */
final class LocalVolume implements Volume {
  static final Volume INSTANCE = new LocalVolume();

  private LocalVolume() {}

  @Override
  public Optional<FileEntry> status(String path) {
    return entry(nio(path));
  }

  @Override
  public List<FileEntry> list(String directory) {
    Path path = nio(directory);
    if (!entry(path).map(FileEntry::directory).orElse(false)) {
      return List.of();
    }
    List<FileEntry> entries = new ArrayList<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
      for (Path child : children) {
        entry(child).ifPresent(entries::add);
      }
    } catch (IOException e) {
      throw FileErrors.unreadable(directory, e);
    }
    entries.sort(Comparator.comparing(FileEntry::path));
    return entries;
  }

  @Override
  public List<FileEntry> glob(String pattern) {
    List<FileEntry> matches = status("/").stream().toList();
    for (Path part : nio(pattern)) {
      List<FileEntry> deeper = new ArrayList<>();
      for (FileEntry match : matches) {
        deeper.addAll(matching(match, part.toString(), pattern));
      }
      matches = deeper;
    }
    return matches;
  }

  private List<FileEntry> matching(FileEntry directory, String part, String pattern) {
    if (part.chars().noneMatch(c -> "*?[{\\".indexOf(c) >= 0)) {
      return status(Locations.child(directory.path(), part)).stream().toList();
    }
    try {
      PathMatcher matcher =
          FileSystems.getDefault().getPathMatcher("glob:" + part.replace("[^", "[!"));
      return list(directory.path()).stream()
          .filter(entry -> matcher.matches(Path.of(entry.name())))
          .toList();
    } catch (PatternSyntaxException e) {
      throw ErrorCode.INVALID_PATH.raise(pattern, e.getDescription()).causedBy(e);
    }
  }

  @Override
  public InputFile open(String path) {
    try {
      return new LocalFile(FileChannel.open(nio(path)));
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  @Override
  public OutputStream create(String path) {
    try {
      return Files.newOutputStream(prepare(path));
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public boolean createExclusively(String path, byte[] contents) {
    createDirectories(parent(nio(path)).toString());
    try {
      Files.write(nio(path), contents, StandardOpenOption.CREATE_NEW);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void writeDurably(String path, byte[] contents) {
    try {
      Path target = prepare(path);
      Path draft = target.resolveSibling("." + target.getFileName() + ".draft");
      Files.write(draft, contents);
      force(draft);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      force(parent(target));
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void sync(String path) {
    try {
      force(nio(path));
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void rename(String from, String to) {
    try {
      Files.move(nio(from), prepare(to));
      dropChecksum(nio(from));
    } catch (IOException e) {
      throw FileErrors.unwritable(to + " (from " + from + ")", e);
    }
  }

  @Override
  public boolean delete(String path) {
    try {
      boolean deleted = deleteTree(nio(path));
      if (deleted) {
        dropChecksum(nio(path));
      }
      return deleted;
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void createDirectories(String path) {
    try {
      ensureDirectory(nio(path));
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void createPrivateDirectories(String path) {
    try {
      if (!Files.isDirectory(nio(path))) {
        Files.createDirectories(
            nio(path),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  /** A link that leads nowhere still takes up its name. */
  @Override
  public boolean exists(String path) {
    return status(path).isPresent() || Files.isSymbolicLink(nio(path));
  }

  /** Between two devices, Java would copy a file, which a crash could cut short. */
  @Override
  public String renameScope(String directory) {
    Path path = nio(directory);
    while (!Files.exists(path) && path.getParent() != null) {
      path = path.getParent();
    }
    try {
      return "device " + Files.getAttribute(path, "unix:dev");
    } catch (IOException e) {
      throw FileErrors.unreadable(directory, e);
    }
  }

  @Override
  public boolean isMountPoint(String path) {
    return Files.isDirectory(nio(path), LinkOption.NOFOLLOW_LINKS)
        && !renameScope(path).equals(renameScope(Locations.parent(path)));
  }

  /** The inode is no part of it: numbers are reused at once, and a copy by cp -a has others. */
  @Override
  public Optional<String> fingerprint(String path) {
    try {
      if (Files.isSymbolicLink(nio(path))) {
        return Optional.of("link " + Files.readSymbolicLink(nio(path)));
      }
      FileEntry entry = status(path).orElse(null);
      if (entry == null) {
        return Optional.empty();
      } else if (entry.directory()) {
        return Optional.of(Fingerprints.ofListing(this, entry, true));
      }
      long modified = Files.getLastModifiedTime(nio(path)).to(TimeUnit.NANOSECONDS);
      return Optional.of(Fingerprints.ofContents(this, entry) + " " + modified);
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  private static Path nio(String path) {
    return Locations.toLocalPath(path).toAbsolutePath().normalize();
  }

  private static Path parent(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }

  private static Optional<FileEntry> entry(Path path) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      long modified = file.lastModifiedTime().toMillis();
      return Optional.of(new FileEntry("file:" + path, file.size(), modified, file.isDirectory()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      if (Files.isRegularFile(parent(path))) {
        return Optional.empty();
      }
      throw FileErrors.unreadable(path.toString(), e);
    }
  }

  private static Path prepare(String path) throws IOException {
    Path file = nio(path);
    ensureDirectory(parent(file));
    dropChecksum(file);
    return file;
  }

  /** Unlike {@code Files.createDirectories} alone, this accepts a link to a directory. */
  private static void ensureDirectory(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      Files.createDirectories(path);
    }
  }

  /**
   * Hadoop would hold a checksum that it wrote for an earlier file against the next of its name.
   */
  private static void dropChecksum(Path file) {
    boolean unused = file.resolveSibling("." + file.getFileName() + ".crc").toFile().delete();
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  /** Links are removed, never followed. */
  private static boolean deleteTree(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
        for (Path child : children) {
          deleteTree(child);
        }
      }
    }
    return Files.deleteIfExists(path);
  }

  private record LocalFile(FileChannel channel) implements InputFile {
    /** The JDK reads through a direct buffer of the request's size, which each thread keeps. */
    private static final int MAX_REQUEST = 1 << 18;

    @Override
    public int read(long position, byte[] buffer, int offset, int length) throws IOException {
      return channel.read(ByteBuffer.wrap(buffer, offset, Math.min(length, MAX_REQUEST)), position);
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
