package dev.skep.tables.directory;

import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.change.FileReplacer;
import dev.skep.exec.change.Replacement;
import dev.skep.exec.change.RewriteStep;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.write.StagedFile;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts each rewritten file in the place of the old one, under its name, so that it stays in its
 * bucket. MERGE's new rows go into files of their own, as those of INSERT do.
 *
 * @param scanned the files that may be rewritten, by path
 */
record RewriteWriter(
    Target.Changes target,
    Map<String, TableSplit> scanned,
    InsertWriter inserts,
    DirectoryLayout layout)
    implements TableWriter {
  @Override
  public Step step() {
    ChangeColumns columns = RowChanges.columns(target);
    Set<Integer> updated =
        target.updatedColumns().stream()
            .map(target.columnNames()::indexOf)
            .collect(Collectors.toSet());
    Set<Integer> overwritten = target.kind() == Target.ChangeKind.UPDATE ? updated : Set.of();
    return new RewriteStep(
        columns,
        scanned,
        new FileReplacer(inserts.output().sink(), columns.valueTypes(), updated, overwritten));
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    Staged inserted =
        notes.stream().anyMatch(StagedFile.class::isInstance)
            ? inserts.stage(notes, environment)
            : warnings -> List.of();
    Map<List<@Nullable Object>, List<Replacement>> byPartition =
        notes.stream()
            .filter(Replacement.class::isInstance)
            .map(Replacement.class::cast)
            .collect(Collectors.groupingBy(replacement -> old(replacement).partitionValues()));
    // Inserts come first, so that they never take the name of a file that loses all its rows.
    return warnings -> plan(inserted.plan(warnings), byPartition);
  }

  private List<CatalogChange> plan(
      List<CatalogChange> ofInserts, Map<List<@Nullable Object>, List<Replacement>> byPartition) {
    if (byPartition.isEmpty()) {
      return ofInserts;
    }
    Disposal disposal = Disposal.of(target.table());
    for (List<Replacement> replacements : byPartition.values()) {
      for (Replacement each : replacements) {
        inserts.output().files().replace(old(each).split().file(), each.staged(), disposal);
      }
    }
    Table table = inserts.catalog().table(target.table().name(), null);
    if (!table.isPartitioned()) {
      Table now = ofInserts.isEmpty() ? table : ((CatalogChange.PutTable) ofInserts.get(0)).table();
      List<Replacement> all = Objects.requireNonNull(byPartition.get(List.of()));
      Map<String, String> properties = recounted(all, table.storage(), now.properties());
      return List.of(new CatalogChange.PutTable(now.withProperties(properties)));
    }
    Map<List<String>, Partition> changed = new LinkedHashMap<>();
    for (CatalogChange change : ofInserts) {
      ((CatalogChange.PutPartitions) change)
          .partitions()
          .forEach(partition -> changed.put(partition.values(), partition));
    }
    for (Partition found : layout.partitions(table, byPartition::containsKey)) {
      Partition now = changed.getOrDefault(found.values(), found);
      List<Replacement> own =
          Objects.requireNonNull(byPartition.get(layout.boxed(table, found.values())));
      changed.put(
          now.values(), now.withProperties(recounted(own, found.storage(), now.properties())));
    }
    return List.of(new CatalogChange.PutPartitions(table.name(), List.copyOf(changed.values())));
  }

  /** The updated properties of one table or partition. */
  private Map<String, String> recounted(
      List<Replacement> replacements, Storage storage, Map<String, String> properties) {
    checkBucketsStayTrue(storage);
    Estimates change = Estimates.EMPTY;
    for (Replacement replacement : replacements) {
      FileEntry old = old(replacement).split().file();
      StagedFile staged = replacement.staged();
      change =
          change.plus(
              staged == null
                  ? new Estimates(-1, -replacement.deletedRows(), -old.length())
                  : new Estimates(0, -replacement.deletedRows(), staged.bytes() - old.length()));
    }
    return Estimates.in(properties)
        .map(change::plus)
        .filter(sum -> sum.files() >= 0 && sum.rows() >= 0 && sum.bytes() >= 0)
        .map(sum -> sum.storeIn(properties))
        .orElseGet(() -> Estimates.removeFrom(properties));
  }

  /** The tasks know only the table's buckets, and a partition may be older than those. */
  private void checkBucketsStayTrue(Storage storage) {
    Bucketing own = storage.bucketing();
    Bucketing ofTable = target.table().storage().bucketing();
    if (own == null || own.equals(ofTable)) {
      return;
    }
    boolean touchesKeys =
        Stream.of(own, ofTable)
            .filter(Objects::nonNull)
            .flatMap(
                each ->
                    Stream.concat(
                        each.columns().stream(), each.order().stream().map(key -> key.column())))
            .anyMatch(target.updatedColumns()::contains);
    if (touchesKeys) {
      throw ErrorCode.CANNOT_CHANGE.raise(
          target.name(),
          "the update would break the older buckets or order of " + storage.location());
    }
  }

  private TableSplit old(Replacement replacement) {
    return Objects.requireNonNull(scanned.get(replacement.path()));
  }
}
