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
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The changes that bring a catalog back to its present state, whether or not a change was made. */
final class Inverse {
  private Inverse() {}

  static List<CatalogChange> of(CatalogChange change, Catalog catalog) {
    if (change instanceof PutDatabase put) {
      return database(put.database().name(), catalog);
    } else if (change instanceof DropDatabase drop) {
      return database(drop.name(), catalog);
    } else if (change instanceof PutFunction put) {
      return function(put.function().database(), put.function().name(), catalog);
    } else if (change instanceof DropFunction drop) {
      return function(drop.database(), drop.name(), catalog);
    } else if (change instanceof PutTable put) {
      TableName name = put.table().name();
      return List.of(
          catalog.findTable(name).<CatalogChange>map(PutTable::new).orElse(new DropTable(name)));
    } else if (change instanceof PutPartitions put) {
      return partitions(
          put.table(), put.partitions().stream().map(Partition::values).toList(), catalog);
    } else if (change instanceof DropPartitions drop) {
      return partitions(drop.table(), drop.values(), catalog);
    } else if (change instanceof RenameTable rename) {
      return catalog
          .findTable(rename.from())
          .map(
              table ->
                  List.<CatalogChange>of(
                      new RenameTable(rename.to(), rename.from()), new PutTable(table)))
          .orElse(List.of());
    }
    return catalog
        .findTable(((DropTable) change).name())
        .map(
            table ->
                List.<CatalogChange>of(
                    new PutTable(table),
                    new PutPartitions(table.name(), catalog.partitions(table, values -> true))))
        .orElse(List.of());
  }

  private static List<CatalogChange> database(String name, Catalog catalog) {
    return List.of(
        catalog
            .findDatabase(name)
            .<CatalogChange>map(PutDatabase::new)
            .orElse(new DropDatabase(name)));
  }

  private static List<CatalogChange> function(String database, String name, Catalog catalog) {
    return List.of(
        catalog
            .findFunction(database, name)
            .<CatalogChange>map(PutFunction::new)
            .orElse(new DropFunction(database, name)));
  }

  private static List<CatalogChange> partitions(
      TableName name, List<List<String>> values, Catalog catalog) {
    List<Partition> present =
        catalog
            .findTable(name)
            .map(table -> catalog.findPartitions(table, values))
            .orElse(List.of());
    Set<List<String>> absent = new LinkedHashSet<>(values);
    present.forEach(partition -> absent.remove(partition.values()));
    return List.of(new DropPartitions(name, List.copyOf(absent)), new PutPartitions(name, present));
  }
}
