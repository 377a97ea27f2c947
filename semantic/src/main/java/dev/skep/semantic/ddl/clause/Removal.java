package dev.skep.semantic.ddl.clause;

import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import java.util.List;

/** Drops tables and partitions, with the files that they own. */
public final class Removal {
  private Removal() {}

  public static void dropTable(Table table, Catalog catalog, Effects effects) {
    effects.change(new CatalogChange.DropTable(table.name()));
    if (table.ownsFiles()) {
      String location = table.storage().location();
      effects.delete(location);
      catalog.partitions(table, values -> true).stream()
          .map(partition -> partition.storage().location())
          .filter(
              each -> !Locations.isWithin(each, location) && !Locations.isWithin(location, each))
          .forEach(effects::delete);
    }
  }

  public static void dropPartitions(Table table, List<Partition> partitions, Effects effects) {
    effects.change(
        new CatalogChange.DropPartitions(
            table.name(), partitions.stream().map(Partition::values).toList()));
    for (Partition partition : table.ownsFiles() ? partitions : List.<Partition>of()) {
      String location = partition.storage().location();
      if (!Locations.isWithin(table.storage().location(), location)) {
        effects.delete(location);
        deleteEmptyParents(table, location, effects);
      }
    }
  }

  /** Deletes the directories between a partition that has gone and its table, if they are empty. */
  public static void deleteEmptyParents(Table table, String partitionLocation, Effects effects) {
    String top = table.storage().location();
    for (String parent = Locations.parent(partitionLocation);
        Locations.isWithin(parent, top) && !parent.equals(top);
        parent = Locations.parent(parent)) {
      effects.deleteIfEmpty(parent);
    }
  }
}
