package dev.skep.tables.commit;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.commit.CatalogObject.ObjectName;
import dev.skep.tables.commit.CatalogObject.OfPartition;
import dev.skep.tables.commit.CatalogObject.OfTable;
import dev.skep.tables.commit.FileChange.Action;
import dev.skep.tables.commit.JournalEntry.State;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes up for what an entry of format 1 does not record. Its times stand in for fingerprints: a
 * statement's files were written between its first journal file and its plan, and the catalog's
 * objects that it saw are no younger than the plan.
 */
record FirstFormat(JournalEntry entry, Settings settings) {
  /** With moves into staging told from the others, and with the paths of this warehouse. */
  CommitPlan upgrade(CommitPlan old) {
    UnaryOperator<String> here = relocation(old);
    List<FileChange> changes =
        old.changes().stream()
            .map(
                change ->
                    new FileChange(
                        entry.stagingDirectoryOf(change.destination()).isPresent()
                            ? Action.SET_ASIDE
                            : change.action(),
                        here.apply(change.path()),
                        here.apply(change.destination()),
                        ""))
            .toList();
    Set<String> written = locationsWritten(old);
    written.addAll(parents(changes, Action.MOVE, FileChange::destination));
    Set<String> replaced = parents(changes, Action.SET_ASIDE, FileChange::path);
    replaced.retainAll(written);
    return new CommitPlan(old.resources(), changes, replaced, old.catalogEdit(), null);
  }

  MovedFiles files(CommitPlan plan, State state) {
    long planned = entry.writtenMillis(state).orElseThrow();
    // The list of staging directories is written anew, and so later, for each further one.
    Optional<Long> begun =
        entry
            .writtenMillis(State.STAGED)
            .filter(time -> entry.read(State.STAGED).changes().size() == 1);
    return new MovedFiles(
        plan,
        entry,
        settings,
        (move, path) -> {
          Volume volume = Volume.of(path, settings);
          Optional<String> staging = entry.stagingDirectoryOf(move.path());
          if (staging.isPresent() && begun.isEmpty() && !volume.exists(staging.get())) {
            return false;
          }
          long earliest = staging.flatMap(unused -> begun).orElse(Long.MIN_VALUE);
          return volume.exists(path)
              && volume.dataFiles(path).stream()
                  .allMatch(
                      file ->
                          file.modifiedMillis() >= earliest && file.modifiedMillis() <= planned);
        });
  }

  /**
   * What the statement must have found in the catalog. An object that it cannot have seen is left
   * out, so that it counts as somebody else's. One that has changed since is given without its
   * statistics, so that it counts as the same object, but not as untouched.
   */
  List<CatalogChange> catalogBefore(CommitPlan plan, State state, CatalogSnapshot now) {
    long second = entry.writtenMillis(state).orElseThrow() / 1000;
    Set<String> made = new HashSet<>();
    plan.changes(Action.CREATE_DIRECTORY).forEach(change -> made.add(change.path()));
    plan.changes(Action.MOVE).forEach(change -> made.add(change.destination()));
    CatalogSnapshot planned = CatalogSnapshot.of(plan.catalogEdit());
    CatalogSnapshot before = new CatalogSnapshot();
    for (ObjectName key : now.keys()) {
      CatalogObject found = now.get(key);
      CatalogObject wanted = planned.get(key);
      if (wanted instanceof OfTable table && found instanceof OfTable current) {
        boolean isNew = made.contains(table.table().storage().location());
        if (current.withoutStatistics().equals(wanted.withoutStatistics())) {
          before.put(found);
        } else if (!isNew) {
          // The edit only counted rows, so it has the table as it was.
          before.put(wanted.withoutStatistics());
        }
      } else if (found != null && !isCreatedAfter(found, second) && canBecome(found, wanted, now)) {
        before.put(isChangedAfter(found, second) ? found.withoutStatistics() : found);
      }
    }
    for (ObjectName key : planned.keys()) {
      if (now.get(key) == null
          && planned.get(key) instanceof OfTable table
          && !made.contains(table.table().storage().location())
          && state == State.COMMITTED) {
        throw new ConflictException(
            key + " is not in the catalog, and may have been dropped since");
      }
    }
    return before.asChanges();
  }

  private static boolean isCreatedAfter(CatalogObject object, long second) {
    return object instanceof OfTable table && table.table().created().getEpochSecond() > second;
  }

  /** Only a Metastore records this. Nobody changes the embedded catalog without recovering. */
  private static boolean isChangedAfter(CatalogObject object, long second) {
    String changed = object.properties().getOrDefault(Table.LAST_CHANGE, "");
    return changed.matches("[0-9]{1,18}") && Long.parseLong(changed) > second;
  }

  /** Writing to a partition can give it its table's format and columns, and changes no more. */
  private static boolean canBecome(
      CatalogObject found, @Nullable CatalogObject wanted, CatalogSnapshot now) {
    if (wanted == null || found.withoutStatistics().equals(wanted.withoutStatistics())) {
      return true;
    }
    return wanted instanceof OfPartition written
        && found.identity().equals(wanted.identity())
        && found.withoutStatistics().properties().equals(wanted.withoutStatistics().properties())
        && now.get(found.key().owner()) instanceof OfTable owner
        && owner.table().storage().format().equals(written.partition().storage().format());
  }

  /**
   * Its paths are absolute, so in a copied or moved warehouse they name the original's files. The
   * copy shows itself by holding the commit's staging directory, or a location that the edit names,
   * under the same relative path.
   */
  private UnaryOperator<String> relocation(CommitPlan plan) {
    String warehouse = entry.format().warehouse();
    List<String> paths = new ArrayList<>(plan.resources());
    plan.changes().forEach(change -> paths.addAll(List.of(change.path(), change.destination())));
    if (!Locations.isLocal(warehouse)
        || paths.stream().anyMatch(path -> Locations.isWithin(path, warehouse))) {
      return path -> path;
    }
    Set<String> named = locationsWritten(plan);
    Volume volume = Volume.of(warehouse, settings);
    for (String path : paths) {
      Optional<String> staging = entry.stagingDirectoryOf(path);
      String landmark = staging.orElse(path);
      for (int at = landmark.indexOf('/'); at >= 0; at = landmark.indexOf('/', at + 1)) {
        String there = warehouse + landmark.substring(at);
        if (named.contains(there) || (staging.isPresent() && volume.exists(there))) {
          String former = landmark.substring(0, at);
          return each ->
              Locations.isWithin(each, former) ? warehouse + each.substring(former.length()) : each;
        }
      }
    }
    return path -> path;
  }

  /** Of the tables and partitions that the edit stores. */
  private static Set<String> locationsWritten(CommitPlan plan) {
    Set<String> locations = new HashSet<>();
    for (CatalogChange change : plan.catalogEdit()) {
      if (change instanceof CatalogChange.PutTable put) {
        locations.add(put.table().storage().location());
      } else if (change instanceof CatalogChange.PutPartitions put) {
        put.partitions().forEach(partition -> locations.add(partition.storage().location()));
      }
    }
    return locations;
  }

  private static Set<String> parents(
      List<FileChange> changes, Action action, Function<FileChange, String> path) {
    return changes.stream()
        .filter(change -> change.action() == action)
        .map(change -> Locations.parent(path.apply(change)))
        .collect(Collectors.toCollection(HashSet::new));
  }
}
