package dev.skep.tables.commit;

import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.tables.commit.CatalogObject.ObjectName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An interrupted statement's edit, set against the catalog as it is now. An object may be changed
 * only if it is still as the statement found it, or as a part of the edit has left it: a Metastore
 * takes an edit in several calls.
 */
final class PendingEdit {
  private final List<CatalogChange> edit;
  private final CatalogSnapshot before;
  private final CatalogSnapshot renamed;
  private final CatalogSnapshot after;
  private final CatalogSnapshot now;
  private final Set<ObjectName> keys = new LinkedHashSet<>();

  PendingEdit(List<CatalogChange> edit, List<CatalogChange> found, CatalogSnapshot now) {
    this.edit = edit;
    this.now = now;
    this.before = CatalogSnapshot.of(found);
    this.renamed = CatalogSnapshot.of(found);
    this.after = CatalogSnapshot.of(found);
    for (CatalogChange change : edit) {
      change.accept(after);
      if (change instanceof CatalogChange.RenameTable) {
        change.accept(renamed);
      }
    }
    List.of(before, after, now).forEach(snapshot -> keys.addAll(snapshot.keys()));
  }

  /** An object that has been created, dropped or moved since the statement looked. */
  Optional<ObjectName> replacedSince() {
    return keys.stream().filter(key -> !isSame(before.get(key), now.get(key))).findFirst();
  }

  /** Whether nothing has been created in the place of what the edit removed. */
  boolean isStillRemoved() {
    return now.keys().stream().allMatch(key -> after.get(key) != null);
  }

  /** Whether more than statistics is still to be changed. */
  boolean isDue() {
    return keys.stream().anyMatch(this::isDue);
  }

  boolean removesAnything() {
    return before.keys().stream().anyMatch(key -> after.get(key) == null);
  }

  /** What is left to do. Throws if that would overwrite what somebody else has done. */
  List<CatalogChange> remainder() {
    boolean due = isDue();
    if (due) {
      keys.forEach(this::checkUntouched);
    }
    List<CatalogChange> changes = new ArrayList<>();
    for (CatalogChange change : edit) {
      Set<ObjectName> stored = CatalogSnapshot.of(List.of(change)).keys();
      CatalogSnapshot wanted = new CatalogSnapshot();
      stored.forEach(key -> toStore(key).ifPresent(wanted::put));
      changes.addAll(stored.isEmpty() && due ? List.of(change) : wanted.asChanges());
    }
    return changes;
  }

  private void checkUntouched(ObjectName key) {
    CatalogObject found = now.get(key);
    boolean untouched;
    if (changesDefinition(key)) {
      untouched = !isDue(key) || isAsFound(key) || isHalfRenamed(key);
      if (after.get(key) != null && after.get(key.owner()) == null) {
        throw new ConflictException(key.owner() + " has been dropped since");
      }
    } else {
      untouched = isSame(before.get(key), found);
    }
    if (!untouched) {
      throw new ConflictException(key + " has been changed since");
    }
  }

  private Optional<CatalogObject> toStore(ObjectName key) {
    CatalogObject planned = after.get(key);
    CatalogObject found = now.get(key);
    if (changesDefinition(key)) {
      return isDue(key) ? Optional.ofNullable(planned) : Optional.empty();
    } else if (found == null
        || planned == null
        || !isSame(before.get(key), found)
        || !isSame(before.get(key.owner()), now.get(key.owner()))) {
      return Optional.empty();
    } else if (isAsFound(key)) {
      return Optional.of(planned);
    }
    // Whoever changed it may have counted on statistics that the commit had made wrong.
    return Estimates.in(found.properties()).equals(Estimates.in(planned.properties()))
        ? Optional.empty()
        : Optional.of(found.withProperties(Estimates.removeFrom(found.properties())));
  }

  private boolean isDue(ObjectName key) {
    return changesDefinition(key) && (isAsFound(key) || !matches(now.get(key), after.get(key)));
  }

  private boolean changesDefinition(ObjectName key) {
    CatalogObject old = before.get(key);
    CatalogObject planned = after.get(key);
    return (old == null || planned == null)
        ? old != null || planned != null
        : !old.withoutStatistics().equals(planned.withoutStatistics());
  }

  private boolean isAsFound(ObjectName key) {
    return Objects.equals(now.get(key), before.get(key));
  }

  private boolean isHalfRenamed(ObjectName key) {
    return before.get(key) == null && matches(now.get(key), renamed.get(key));
  }

  private static boolean matches(@Nullable CatalogObject found, @Nullable CatalogObject planned) {
    return (found == null || planned == null)
        ? found == null && planned == null
        : found.isStoredFrom(planned);
  }

  private static boolean isSame(@Nullable CatalogObject one, @Nullable CatalogObject other) {
    return (one == null || other == null)
        ? one == null && other == null
        : one.identity().equals(other.identity());
  }
}
