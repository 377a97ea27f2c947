package dev.skep.tables.files;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.ObjectStores;
import dev.skep.exec.storage.Requests;
import dev.skep.tables.commit.FileChange;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a {@link FilePlan} that lie in object stores. There a directory cannot be renamed at
 * one stroke, so each step is about one file; and setting a file aside would copy it, so old files
 * stay where they are until the statement has taken effect.
 */
final class StorePlan {
  /**
   * Hive's names for a task's or bucket's file: the number, an attempt, a copy and an extension.
   */
  private static final Pattern NUMBERED = Pattern.compile("(\\d+)_\\d+(?:_copy_\\d+)*(\\..*)?");

  private final Settings settings;
  private final List<FileChange> moves = new ArrayList<>();
  private final List<FileChange> removals = new ArrayList<>();
  private final Set<String> removed = new HashSet<>();
  private @Nullable SecureRandom random;

  StorePlan(Settings settings) {
    this.settings = settings;
  }

  boolean holds(String path) {
    return ObjectStores.holds(path, settings);
  }

  /** Whether an old file or directory keeps this path from a new one. */
  boolean isOccupied(String path) {
    return removed.contains(path);
  }

  /**
   * A store lets a rename replace its target, so writers that share no locks must not choose the
   * same name. Hive parses at most six digits as the attempt, and six as the copy.
   */
  String uniqueName(String name) {
    Matcher parts = NUMBERED.matcher(name);
    if (!parts.matches()) {
      return name;
    }
    random = random == null ? new SecureRandom() : random;
    return parts.group(1)
        + "_"
        + random.nextInt(100_000, 1_000_000)
        + "_copy_"
        + random.nextInt(100_000, 1_000_000)
        + Objects.requireNonNullElse(parts.group(2), "");
  }

  void moveFile(String from, String to) {
    moves.add(FileChange.move(from, to, ""));
  }

  void moveDirectory(String from, String to) {
    String listed = Locations.qualify(from, settings);
    for (FileEntry file : ObjectStores.of(from, settings).objects(from)) {
      moveFile(file.path(), to + file.path().substring(listed.length()));
    }
    removals.add(FileChange.removeDirectory(from));
  }

  /**
   * Removes entries of one directory, with all that they hold.
   *
   * @param trash the place of the directory in the trash, if they go there
   */
  void remove(String directory, List<String> names, Optional<String> trash) {
    if (names.isEmpty()) {
      return;
    }
    String prefix = Locations.child(Locations.qualify(directory, settings), "");
    String listed = names.size() == 1 ? prefix + names.get(0) : directory;
    Set<String> wanted = new HashSet<>(names);
    Set<String> directories = new TreeSet<>(names);
    for (FileEntry file : ObjectStores.of(directory, settings).objects(listed)) {
      String relative = file.path().substring(prefix.length());
      if (wanted.contains(relative.split("/", 2)[0])) {
        directories.remove(relative);
        removals.add(
            FileChange.remove(
                file, trash.map(place -> Locations.child(place, relative)).orElse("")));
      }
    }
    directories.forEach(name -> removals.add(FileChange.removeDirectory(prefix + name)));
    names.forEach(name -> removed.add(Locations.child(directory, name)));
  }

  /** The fingerprints are taken only now, so that their requests can overlap. */
  List<FileChange> changes(UnaryOperator<String> fingerprint) {
    List<FileChange> all =
        new ArrayList<>(
            Requests.map(
                moves,
                settings,
                move ->
                    FileChange.move(
                        move.path(), move.destination(), fingerprint.apply(move.path()))));
    all.addAll(removals);
    return all;
  }
}
