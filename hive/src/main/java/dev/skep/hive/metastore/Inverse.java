package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.CatalogChange.DropDatabase;
import dev.skep.semantic.catalog.CatalogChange.DropFunction;
import dev.skep.semantic.catalog.CatalogChange.DropPartitions;
import dev.skep.semantic.catalog.CatalogChange.DropTable;
import dev.skep.semantic.catalog.CatalogChange.PutDatabase;
import dev.skep.semantic.catalog.CatalogChange.PutFunction;
import dev.skep.semantic.catalog.CatalogChange.PutPartitions;
import dev.skep.semantic.catalog.CatalogChange.PutTable;
import dev.skep.semantic.catalog.CatalogChange.RenameTable;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The changes that bring a catalog back to its present state, whether or not a change was made. */
final class Inverse implements CatalogChange.Visitor {
  private final Catalog catalog;
  private final List<CatalogChange> steps = new ArrayList<>();

  private Inverse(Catalog catalog) {
    this.catalog = catalog;
  }

  static List<CatalogChange> of(CatalogChange change, Catalog catalog) {
    Inverse inverse = new Inverse(catalog);
    change.accept(inverse);
    return inverse.steps;
  }

  @Override
  public void putDatabase(Database database) {
    restoreDatabase(database.name());
  }

  @Override
  public void dropDatabase(String name) {
    restoreDatabase(name);
  }

  @Override
  public void putTable(Table table) {
    TableName name = table.name();
    steps.add(
        catalog.findTable(name).<CatalogChange>map(PutTable::new).orElse(new DropTable(name)));
  }

  @Override
  public void renameTable(TableName from, TableName to) {
    catalog
        .findTable(from)
        .ifPresent(table -> steps.addAll(List.of(new RenameTable(to, from), new PutTable(table))));
  }

  @Override
  public void dropTable(TableName name) {
    catalog
        .findTable(name)
        .ifPresent(
            table -> {
              steps.add(new PutTable(table));
              steps.add(new PutPartitions(name, catalog.partitions(table, values -> true)));
            });
  }

  @Override
  public void putPartitions(TableName table, List<Partition> partitions) {
    restorePartitions(table, partitions.stream().map(Partition::values).toList());
    if (catalog.findTable(table).filter(Table::isTransactional).isPresent()) {
      // Others may have committed rows to a new partition by then.
      steps.removeIf(DropPartitions.class::isInstance);
    }
  }

  @Override
  public void dropPartitions(TableName table, List<List<String>> values) {
    restorePartitions(table, values);
  }

  @Override
  public void putFunction(StoredFunction function) {
    restoreFunction(function.database(), function.name());
  }

  @Override
  public void dropFunction(String database, String name) {
    restoreFunction(database, name);
  }

  private void restoreDatabase(String name) {
    steps.add(
        catalog
            .findDatabase(name)
            .<CatalogChange>map(PutDatabase::new)
            .orElse(new DropDatabase(name)));
  }

  private void restoreFunction(String database, String name) {
    steps.add(
        catalog
            .findFunction(database, name)
            .<CatalogChange>map(PutFunction::new)
            .orElse(new DropFunction(database, name)));
  }

  private void restorePartitions(TableName name, List<List<String>> values) {
    List<Partition> present =
        catalog
            .findTable(name)
            .map(table -> catalog.findPartitions(table, values))
            .orElse(List.of());
    Set<List<String>> absent = new LinkedHashSet<>(values);
    present.forEach(partition -> absent.remove(partition.values()));
    steps.add(new DropPartitions(name, List.copyOf(absent)));
    steps.add(new PutPartitions(name, present));
  }
}
