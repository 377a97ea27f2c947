package dev.skep.semantic.analyzer;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command can ask of a table that keeps snapshots of its earlier states. */
public interface TableHistory {
  /** The branch that queries read unless they name another. */
  String MAIN = "main";

  /** Makes a branch or tag, or points it to another snapshot. */
  void put(Reference reference, Point point, Retention retention, Existing existing);

  void drop(Reference reference, boolean ifExists);

  void renameBranch(String from, String to);

  /** Goes back to an ancestor of the current snapshot. */
  void rollBack(Point point);

  /** Goes to any snapshot. */
  void setCurrent(Point point);

  /** Moves a branch to the snapshot of a branch or tag that descends from it. */
  void fastForward(String branch, String to);

  /** Applies one snapshot's changes to the current one. */
  void cherryPick(long snapshot);

  /** Forgets snapshots, and deletes the files that only they had. */
  void expire(Expiry expiry);

  /** Deletes the files under the table's location that nothing refers to. */
  void deleteOrphans(Instant olderThan);

  /** A name for a snapshot. A branch moves on when it is written, and a tag never does. */
  record Reference(String name, boolean branch) {
    @Override
    public String toString() {
      return (branch ? "branch " : "tag ") + name;
    }
  }

  /** What to do if a reference of that name exists. */
  enum Existing {
    REFUSE,
    KEEP,
    REPLACE,
    /** It is replaced, and must exist. */
    REQUIRE
  }

  /**
   * How long things are kept; null leaves a limit as it is.
   *
   * @param age of the reference itself
   * @param snapshots how many of a branch's are kept whatever their age
   */
  record Retention(
      @Nullable Duration age, @Nullable Integer snapshots, @Nullable Duration snapshotAge) {}

  /** A way to choose one snapshot. */
  sealed interface Point {
    record Current() implements Point {}

    record Id(long snapshot) implements Point {}

    record Time(Instant instant) implements Point {}

    record Named(String reference) implements Point {}
  }

  /** A way to choose snapshots to forget. */
  sealed interface Expiry {
    /** By the table's and its branches' own limits. */
    record Due() implements Expiry {}

    record Before(Instant instant) implements Expiry {}

    record Between(Instant from, Instant to) implements Expiry {}

    record Ids(List<Long> snapshots) implements Expiry {}

    record AllButLast(int count) implements Expiry {}
  }
}
