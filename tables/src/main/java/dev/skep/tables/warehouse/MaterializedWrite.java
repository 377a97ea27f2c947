package dev.skep.tables.warehouse;

import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.SourceVersions;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.PendingChanges;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What writing a materialized view changes besides the rows that an insert would. */
record MaterializedWrite(
    Target.IntoTable target, List<Entity> inputs, Catalog catalog, TableLayouts layouts) {
  /** Empty unless the statement creates or rebuilds a materialized view. */
  static Optional<MaterializedWrite> of(
      AnalyzedStatement statement, Catalog catalog, TableLayouts layouts) {
    return statement.targets().stream()
        .filter(
            each -> each instanceof Target.IntoTable into && into.table().materialization() != null)
        .findFirst()
        .map(
            each ->
                new MaterializedWrite(
                    (Target.IntoTable) each, statement.inputs(), catalog, layouts));
  }

  /** Adds to the changes that the view's writer has planned. */
  void complete(List<CatalogChange> changes, FilePlan files) {
    if (target.mode() == Target.Mode.OVERWRITE && target.table().isPartitioned()) {
      dropUnwrittenPartitions(changes, files);
    }
    for (int i = 0; i < changes.size(); i++) {
      if (changes.get(i) instanceof CatalogChange.PutTable put) {
        changes.set(i, withSources(put.table()));
        return;
      }
    }
    changes.add(withSources(catalog.table(target.table().name(), null)));
  }

  /** An overwrite would leave them, with rows that the query no longer gives. */
  private void dropUnwrittenPartitions(List<CatalogChange> changes, FilePlan files) {
    Set<List<String>> written = new HashSet<>();
    for (CatalogChange change : changes) {
      if (change instanceof CatalogChange.PutPartitions put) {
        put.partitions().forEach(partition -> written.add(partition.values()));
      }
    }
    Table view = target.recorded();
    List<Partition> stale = catalog.partitions(view, values -> !written.contains(values));
    if (!stale.isEmpty()) {
      PendingChanges drop = new PendingChanges(() -> false);
      layouts.of(view).data(view, drop).dropPartitions(stale, /* purge= */ false);
      drop.planFiles(files);
      changes.addAll(drop.catalogChanges());
    }
  }

  /** Hive rebuilds from these versions on, so they must be the very ones that were read. */
  private CatalogChange withSources(Table view) {
    List<Table> sources =
        inputs.stream()
            .flatMap(input -> Stream.ofNullable(input.table()))
            .filter(table -> table.view() == null && !table.name().equals(view.name()))
            .filter(table -> layouts.of(view).recordsSources())
            .toList();
    SourceVersions versions =
        sources.stream()
            .map(source -> layouts.of(source).versionRead(source))
            .reduce(SourceVersions.UNKNOWN, SourceVersions::plus);
    return new CatalogChange.PutTable(
        view.withMaterialization(
            Objects.requireNonNull(target.table().materialization())
                .builtFrom(
                    sources.stream().map(Table::name).toList(), versions.format(sources.size()))));
  }
}
