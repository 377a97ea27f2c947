package dev.skep.tables.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The files that the journal holds for one commit, each named by the id and a {@link State}. */
record JournalEntry(String directory, String id, JournalFormat format) {
  /** The plan is one file, which is renamed as it passes through the last three. */
  enum State {
    /** Lists the private paths, which are deleted once no plan needs them. */
    STAGED,
    /** Files are being moved. Recovery moves them back. */
    MOVING,
    /** All files are in place. Recovery edits the catalog. */
    COMMITTED,
    /** The catalog is edited. Only old files are left to clear away. */
    APPLIED;

    private String suffix() {
      return "." + name().toLowerCase(Locale.ROOT);
    }
  }

  static boolean isPlan(String fileName) {
    return planStates().anyMatch(state -> fileName.endsWith(state.suffix()));
  }

  /** How far the plan has got; empty if there is none. */
  Optional<State> planState() {
    return planStates().filter(this::exists).findFirst();
  }

  /**
   * What the plan holds back, which can be asked while its commit runs. Empty if there is no plan,
   * and an empty set if that part of it cannot be read.
   */
  Optional<Set<String>> resources() {
    for (State state : planStates().toList()) {
      try (DataInputStream in = open(state)) {
        return Optional.of(format.readResources(in));
      } catch (NoSuchFileException e) {
        // It is in a later state, or has ended.
      } catch (IOException e) {
        return Optional.of(Set.of());
      }
    }
    return Optional.empty();
  }

  boolean exists(State state) {
    return volume().exists(path(state));
  }

  /** When the file was written; renaming it does not count. */
  Optional<Long> writtenMillis(State state) {
    return volume().status(path(state)).map(FileEntry::modifiedMillis);
  }

  CommitPlan read(State state) {
    try (DataInputStream in = open(state)) {
      return format.read(in);
    } catch (IOException e) {
      throw FileErrors.unreadable(path(state), e);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw ErrorCode.UNREADABLE_FILE.raise(path(state), "it is damaged").causedBy(e);
    }
  }

  void write(State state, CommitPlan plan) {
    volume().writeDurably(path(state), format.encode(plan));
  }

  void rename(State from, State to) {
    volume().rename(path(from), path(to));
  }

  void delete(State state) {
    volume().delete(path(state));
  }

  /** Removes what a crash inside {@link #write} has left. */
  void deleteDrafts() {
    for (FileEntry file : volume().list(directory)) {
      if (file.name().startsWith("." + id + ".")) {
        volume().delete(file.path());
      }
    }
  }

  void sync() {
    volume().sync(directory);
  }

  /** All of its files, as a shell would name them. */
  String pattern() {
    return Locations.toLocalPath(directory).resolve(id + ".*").toString();
  }

  /** The name of each of the commit's staging directories. */
  String stagingName() {
    return ".skep-staging-" + id;
  }

  /** The commit's staging directory that is or holds a path, if one does. */
  Optional<String> stagingDirectoryOf(String path) {
    int start = path.indexOf("/" + stagingName());
    return start < 0
        ? Optional.empty()
        : Optional.of(path.substring(0, start + 1 + stagingName().length()));
  }

  private static Stream<State> planStates() {
    return Stream.of(State.MOVING, State.COMMITTED, State.APPLIED);
  }

  private DataInputStream open(State state) throws IOException {
    return new DataInputStream(
        new BufferedInputStream(Files.newInputStream(Locations.toLocalPath(path(state)))));
  }

  private String path(State state) {
    return Locations.child(directory, id + state.suffix());
  }

  private Volume volume() {
    return Volume.of(directory, Settings.EMPTY);
  }
}
