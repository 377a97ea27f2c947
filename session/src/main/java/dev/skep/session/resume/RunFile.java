package dev.skep.session.resume;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.tables.commit.PendingMark;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * Where one {@link RunRecord} and its marks lie. The record tells of variables' values, so it is
 * private. The marks are not, as any user's process may recover a commit.
 *
 * <pre>
 * runs/USER/KEY
 * runs/KEY-ID.skep-pending
 * </pre>
 *
 * @param home the catalog's folder
 * @param owner the name of the user's folder
 */
record RunFile(Path home, String owner, String key) {
  static RunFile of(Path home, ScriptIdentity identity) {
    return new RunFile(home, Digest.of(List.of(System.getProperty("user.name"))), identity.key());
  }

  /** The user's records whose keys start so, with this one if it exists. */
  List<RunFile> stored(String prefix) {
    return namesIn(folder(), prefix).stream()
        .filter(name -> !name.startsWith("."))
        .map(name -> new RunFile(home, owner, name))
        .toList();
  }

  void createFolders() {
    volume().createDirectories(location(runs()));
    volume().createPrivateDirectories(location(folder()));
  }

  Path path() {
    return folder().resolve(key);
  }

  /** Whether the script may have a record that this user can get at. */
  boolean mayExist(String group) {
    return Files.isReadable(folder()) && !stored(group).isEmpty();
  }

  /** Empty if another process has just deleted it. */
  Optional<RunRecord> read() {
    try {
      return Optional.of(RunRecord.parse(Files.readString(path()), path().toString()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw FileErrors.unreadable(path().toString(), e);
    }
  }

  boolean isUntouchedSince(long millis) {
    return isUntouchedSince(location(path()), millis);
  }

  boolean isUntouchedSince(String location, long millis) {
    return volume().status(location).filter(file -> file.modifiedMillis() < millis).isPresent();
  }

  void write(RunRecord record) {
    volume().writeDurably(location(path()), record.text().getBytes(StandardCharsets.UTF_8));
  }

  void append(String lines) {
    try {
      Files.writeString(path(), lines, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw FileErrors.unwritable(path().toString(), e);
    }
  }

  void sync() {
    volume().sync(location(path()));
  }

  /** The record goes first, and for good: without its marks it would claim too much. */
  void delete() {
    List<PendingMark> marks = marks();
    if (volume().delete(location(path())) && !marks.isEmpty()) {
      volume().sync(location(folder()));
    }
    marks.forEach(PendingMark::clear);
  }

  PendingMark newMark() {
    return mark(
        key + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + PendingMark.SUFFIX);
  }

  PendingMark mark(String name) {
    return new PendingMark(location(runs().resolve(name)));
  }

  List<PendingMark> marks() {
    return marks(key);
  }

  List<PendingMark> marks(String prefix) {
    return namesIn(runs(), prefix).stream().map(this::mark).toList();
  }

  /** A volume's listing would look at each of a long backfill's records. */
  private static List<String> namesIn(Path folder, String prefix) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.startsWith(prefix))
          .sorted()
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw FileErrors.unreadable(folder.toString(), e);
    }
  }

  private Path runs() {
    return home.resolve("runs");
  }

  private Path folder() {
    return runs().resolve(owner);
  }

  private static String location(Path path) {
    return Locations.local(path.toString());
  }

  private Volume volume() {
    return Volume.of(location(home), Settings.EMPTY);
  }
}
