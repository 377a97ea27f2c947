package dev.skep.semantic.ddl.data;

import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Replaces the estimates of a table, or of those of its partitions that a clause names. */
final class Recount {
  private Recount() {}

  static void apply(
      Table table,
      PartitionSpec spec,
      Catalog catalog,
      Effects effects,
      Function<Storage, Estimates> count) {
    if (!table.isPartitioned()) {
      Map<String, String> properties = count.apply(table.storage()).storeIn(table.properties());
      effects.change(new CatalogChange.PutTable(table.withProperties(properties)));
      return;
    }
    List<Partition> counted = new ArrayList<>();
    for (Partition partition : spec.partitions(catalog)) {
      counted.add(
          partition.withProperties(
              count.apply(partition.storage()).storeIn(partition.properties())));
    }
    effects.change(new CatalogChange.PutPartitions(table.name(), counted));
  }
}
