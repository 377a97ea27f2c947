package dev.skep.tables.files;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.TrashFolder;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.write.StagedFile;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.FileChange;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Turns what a statement wants of files into the single steps of a commit. */
public final class FilePlan {
  private final Commit commit;
  private final List<String> tables;
  private final Settings settings;
  private final BooleanSupplier cancelled;
  private final ProtectedDirectories protectedDirectories;
  private final Warnings warnings;
  private final List<FileChange> changes = new ArrayList<>();
  private final StorePlan stores;
  private final DirectoryContents contents;
  private final List<FileChange> trashed = new ArrayList<>();
  private final List<String> stagingDirectories = new ArrayList<>();
  private final Set<String> directories = new HashSet<>();
  private final Set<String> cleared = new HashSet<>();
  private final Set<String> rewritten = new HashSet<>();
  private final Set<String> added = new HashSet<>();
  private final Map<String, Estimates> staged = new HashMap<>();
  private final Set<String> deleted = new HashSet<>();
  private final Set<String> perhapsEmpty = new LinkedHashSet<>();

  private final Map<String, String> renameScopes = new HashMap<>();
  private final Map<String, Optional<String>> trashFolders = new HashMap<>();

  /** By directory, the private one in which its old entries wait under their own names. */
  private final Map<String, String> setAsideIn = new HashMap<>();

  private int privateFiles;

  /**
   * @param tables the locations of the tables written, whose partitions share a staging directory
   */
  public FilePlan(
      Commit commit,
      List<String> tables,
      Settings settings,
      BooleanSupplier cancelled,
      ProtectedDirectories protectedDirectories,
      Warnings warnings) {
    this.commit = commit;
    this.tables = tables;
    this.settings = settings;
    this.cancelled = cancelled;
    this.protectedDirectories = protectedDirectories;
    this.warnings = warnings;
    this.stores = new StorePlan(settings);
    this.contents = new DirectoryContents(settings);
  }

  public List<FileChange> changes() {
    List<FileChange> all = new ArrayList<>(changes);
    all.addAll(stores.changes(this::fingerprint));
    all.addAll(trashed);
    if (!perhapsEmpty.isEmpty()) {
      stagingDirectories.forEach(staging -> all.add(FileChange.delete(staging)));
      perhapsEmpty.forEach(directory -> all.add(FileChange.deleteIfEmpty(directory)));
    }
    return all;
  }

  /** The directories whose old entries all go. */
  public Set<String> cleared() {
    return cleared;
  }

  /** A private directory from which a rename reaches the location. */
  public String stagingDirectory(String location) {
    for (String staging : stagingDirectories) {
      if (reaches(Locations.parent(staging), location)) {
        return staging;
      }
    }
    String staging =
        commit.stagingDirectory(
            tables.stream().filter(table -> reaches(table, location)).findFirst().orElse(location));
    stagingDirectories.add(staging);
    return staging;
  }

  /** Copies a file or directory at once to where a rename can take it into the location. */
  public String stageCopy(String source, String location) {
    FileEntry entry = volume(source).status(source).orElseThrow(() -> gone(source));
    String copy = privatePath(location);
    volume(source).copyTree(entry, volume(copy), copy, cancelled);
    return copy;
  }

  /** Whether a rename can take a file or directory into a directory. */
  public boolean canRename(String path, String directory) {
    return Locations.root(path).equals(Locations.root(directory))
        && renameScope(Locations.parent(path)).equals(renameScope(directory));
  }

  /** Looks at many directories at once, where one after the other would take long. */
  public void survey(List<String> locations) {
    contents.survey(locations);
  }

  public void createDirectory(String location) {
    if (directories.add(location)) {
      Optional<FileEntry> status = contents.status(location);
      if (status.isEmpty()) {
        createDirectory(Locations.parent(location));
        changes.add(FileChange.createDirectory(location));
      } else if (!status.get().directory()) {
        throw ErrorCode.INVALID_PATH.raise(location, "it is a file, where a directory is needed");
      }
    }
  }

  /** How many visible entries a directory holds after the steps so far. */
  public int count(String directory) {
    return contents.names(directory).size();
  }

  /** What {@link #addStaged} has brought to a directory, for any of the statement's targets. */
  public Estimates stagedFor(String directory) {
    return staged.getOrDefault(directory, Estimates.EMPTY);
  }

  /** The files that have come into a directory. */
  public List<String> addedTo(String directory) {
    return contents.knownNames(directory).stream()
        .map(name -> Locations.child(directory, name))
        .filter(added::contains)
        .toList();
  }

  public boolean isCleared(String directory) {
    return cleared.contains(directory);
  }

  /**
   * Like {@link #add}, for a file that may have been staged for a place that no rename leads from.
   */
  public void addStaged(StagedFile file, String directory, String name) {
    String path = file.path();
    boolean near = Locations.isWithin(path, stagingDirectory(directory));
    add(
        near || canRename(path, directory) ? path : stageCopy(path, directory),
        directory,
        stores.holds(directory) ? stores.uniqueName(name) : name);
    staged.merge(directory, new Estimates(1, file.rows(), file.bytes()), Estimates::plus);
  }

  /** Moves a file into a directory. As in Hive, a.txt becomes a_copy_1.txt if the name is taken. */
  public void add(String source, String directory, String name) {
    createDirectory(directory);
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    String free = name;
    for (int copy = 1;
        stores.isOccupied(Locations.child(directory, free)) || !contents.names(directory).add(free);
        copy++) {
      free = name.substring(0, dot) + "_copy_" + copy + name.substring(dot);
    }
    String destination = Locations.child(directory, free);
    added.add(destination);
    moveFile(source, destination);
  }

  /**
   * Puts a staged file in the place of one that was read to make it.
   *
   * @param successor null to remove the old file only
   */
  public void replace(FileEntry old, @Nullable StagedFile successor, Disposal disposal) {
    String path = old.path();
    String directory = Locations.parent(path);
    if (volume(path)
        .status(path)
        .filter(now -> now.length() == old.length() && now.modifiedMillis() == old.modifiedMillis())
        .isEmpty()) {
      throw ErrorCode.COMMIT_FAILED.raise(
          "another program has changed " + path + " since it was read");
    }
    rewritten.add(directory);
    contents.names(directory).remove(old.name());
    setAside(path, disposal);
    if (successor != null) {
      addStaged(successor, directory, old.name());
    }
  }

  /** All files of a directory in which some were replaced; empty for any other directory. */
  public Optional<List<String>> afterRewriting(String directory) {
    return rewritten.contains(directory)
        ? Optional.of(
            contents.names(directory).stream()
                .map(name -> Locations.child(directory, name))
                .toList())
        : Optional.empty();
  }

  /** Adds a small file, whose name must be free. */
  public void addText(String path, String text) {
    String directory = Locations.parent(path);
    String staged = privatePath(directory);
    volume(staged).createDirectories(Locations.parent(staged));
    volume(staged).writeDurably(staged, text.getBytes(StandardCharsets.UTF_8));
    createDirectory(directory);
    moveFile(staged, path);
  }

  /** Moves a directory's old data out of the way of new files. */
  public void clear(String directory, Disposal disposal) {
    checkReplaceable(directory);
    if (cleared.add(directory)) {
      List<String> old =
          contents.names(directory).stream()
              .filter(name -> !added.contains(Locations.child(directory, name)))
              .toList();
      setAside(directory, old, disposal);
      old.forEach(contents.names(directory)::remove);
    }
  }

  /** Moves a directory, if it exists. Where a rename would be refused, a copy takes its place. */
  public void move(String from, String to) {
    checkReplaceable(from);
    if (volume(to).exists(to)) {
      throw ErrorCode.INVALID_PATH.raise(to, "it exists already");
    } else if (!volume(from).exists(from)) {
      return;
    } else if (!Locations.root(from).equals(Locations.root(to))) {
      throw ErrorCode.INVALID_PATH.raise(to, "it is on another file system than " + from);
    }
    if (stores.holds(to)) {
      createDirectory(to);
      stores.moveDirectory(from, to);
      return;
    }
    String parent = Locations.parent(to);
    boolean renames = canRename(from, parent) && !volume(from).isMountPoint(from);
    String source = renames ? from : stageCopy(from, parent);
    createDirectory(parent);
    changes.add(FileChange.move(source, to, fingerprint(source)));
    if (!renames) {
      warnings.add(
          "files were copied into another encryption zone or mount", () -> from + " to " + to);
      delete(from, Disposal.PURGE);
    }
  }

  /**
   * Removes a path, unless a database or another table lies in it. It is moved out of sight first,
   * so that a failure undoes the statement instead of leaving files that a later table would take
   * for its own. A mount point can only be emptied.
   */
  public void delete(String path, Disposal disposal) {
    Optional<String> inside = protectedDirectories.firstIn(path);
    if (inside.isPresent()) {
      warnings.add(
          "a directory was kept, because more lies in it", () -> path + " holds " + inside.get());
    } else if (!isDeleted(path) && volume(path).exists(path)) {
      deleted.add(path);
      if (volume(path).isMountPoint(path)) {
        clear(path, disposal);
      } else {
        setAside(path, disposal);
      }
    }
  }

  public void deleteIfEmpty(String directory) {
    perhapsEmpty.remove(directory);
    perhapsEmpty.add(directory);
  }

  public void checkReplaceable(String directory) {
    Optional<String> inside = protectedDirectories.firstIn(directory);
    if (inside.isPresent()) {
      throw ErrorCode.INVALID_PATH.raise(directory, "this would destroy " + inside.get());
    }
  }

  private void moveFile(String from, String to) {
    if (stores.holds(to)) {
      stores.moveFile(from, to);
    } else {
      changes.add(FileChange.move(from, to, fingerprint(from)));
    }
  }

  private void setAside(String path, Disposal disposal) {
    setAside(Locations.parent(path), List.of(Locations.name(path)), disposal);
  }

  private void setAside(String directory, List<String> entries, Disposal disposal) {
    Optional<String> trash =
        disposal == Disposal.TRASH && !entries.isEmpty()
            ? trashFolders.computeIfAbsent(
                directory, key -> TrashFolder.forEntriesOf(key, settings))
            : Optional.empty();
    if (stores.holds(directory)) {
      stores.remove(directory, entries, trash);
      return;
    }
    for (String name : entries) {
      String aside =
          Locations.child(setAsideIn.computeIfAbsent(directory, this::privatePath), name);
      changes.add(FileChange.setAside(Locations.child(directory, name), aside));
      trash.ifPresent(place -> trashed.add(FileChange.trash(aside, Locations.child(place, name))));
    }
  }

  private boolean reaches(String above, String location) {
    return Locations.isWithin(location, above)
        && (above.equals(location) || renameScope(above).equals(renameScope(location)));
  }

  private String renameScope(String directory) {
    return renameScopes.computeIfAbsent(directory, key -> volume(key).renameScope(key));
  }

  private String fingerprint(String path) {
    return volume(path).fingerprint(path).orElseThrow(() -> gone(path));
  }

  private static SkepException gone(String path) {
    return ErrorCode.UNREADABLE_FILE.raise(path, "no such file or directory");
  }

  private boolean isDeleted(String path) {
    String parent = Locations.parent(path);
    return deleted.contains(path) || (!parent.equals(path) && isDeleted(parent));
  }

  private String privatePath(String location) {
    return Locations.child(stagingDirectory(location), "entry-" + privateFiles++);
  }

  private Volume volume(String path) {
    return Volume.of(path, settings);
  }
}
