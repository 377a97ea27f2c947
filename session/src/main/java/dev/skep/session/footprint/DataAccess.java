package dev.skep.session.footprint;

import dev.skep.semantic.catalog.Table;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One use of a table, view or directory.
 *
 * @param name "db.table", or a directory's URI
 * @param table null for a directory, and for a name that is only looked up
 * @param places all that the table or directory covers
 * @param part null for the whole
 */
public record DataAccess(
    Kind kind, String name, @Nullable Table table, Places places, @Nullable Part part) {
  /** What is done to it. */
  public enum Kind {
    /** Only whether it exists matters, as to IF EXISTS. */
    LOOK_UP,
    READ,
    WRITE,
    /** It is created, altered or dropped, and perhaps written too. */
    DEFINE
  }

  /**
   * Some of a table's partitions, whether they exist yet or not.
   *
   * @param leading the values that they all begin with, as the catalog keeps them
   * @param admits whether any of them may begin with the given values
   * @param places of those that exist or will be made
   */
  public record Part(List<String> leading, Predicate<List<String>> admits, Places places) {
    boolean overlaps(Part other) {
      return (admits.test(other.leading) && other.admits.test(leading))
          || places.overlap(other.places);
    }
  }

  public boolean isTable() {
    return table != null || kind == Kind.LOOK_UP;
  }

  public boolean writes() {
    return kind == Kind.WRITE || kind == Kind.DEFINE;
  }

  boolean conflictsWith(DataAccess other) {
    if (!clashesInKind(other)) {
      return false;
    } else if (!name.equals(other.name) || isTemporary() || other.isTemporary()) {
      return places.overlap(other.places);
    }
    return overlapsInPart(other);
  }

  boolean waitsFor(DataAccess earlier) {
    if (earlier.kind == Kind.LOOK_UP || !clashesInKind(earlier)) {
      return false;
    } else if (!name.equals(earlier.name)) {
      return places.overlap(earlier.places);
    }
    return !sharesLocks() || !earlier.sharesLocks() || overlapsInPart(earlier);
  }

  private boolean clashesInKind(DataAccess other) {
    return (kind == Kind.LOOK_UP || other.kind == Kind.LOOK_UP)
        ? definesWhole() || other.definesWhole()
        : writes() || other.writes();
  }

  private boolean definesWhole() {
    return kind == Kind.DEFINE && part == null;
  }

  private boolean overlapsInPart(DataAccess other) {
    return part == null || other.part == null || part.overlaps(other.part);
  }

  private boolean isTemporary() {
    return table != null && table.temporary();
  }

  /** A transactional table's writers exclude each other, and number their files as they start. */
  private boolean sharesLocks() {
    return kind == Kind.WRITE && table != null && !table.isTransactional();
  }
}
