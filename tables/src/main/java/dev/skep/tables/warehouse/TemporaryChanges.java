package dev.skep.tables.warehouse;

import java.util.Set;

/**
 * What one commit does to its session's temporary tables.
 *
 * @param folders those of the tables concerned that go when they are no longer needed
 * @param encoded what {@link Warehouse#restore} takes; empty if the commit concerns no such table
 */
public record TemporaryChanges(Set<String> folders, String encoded) {
  public static final TemporaryChanges NONE = new TemporaryChanges(Set.of(), "");

  public boolean isEmpty() {
    return encoded.isEmpty();
  }
}
