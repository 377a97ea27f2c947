package dev.skep.tables.shadow;

import dev.skep.exec.error.Warnings;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.layout.PendingChanges;
import dev.skep.tables.warehouse.TableLayouts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * MSCK under shadow, which looks in the shadow's folders and in the one that a table stands for.
 */
record ShadowDrift(Table table, ShadowFolders folders) {
  TableData.Drift find(Predicate<List<String>> test, Warnings warnings) {
    TableData.Drift own = in(table.storage().location(), test, warnings);
    Inheritance inheritance = folders.view.inheritance(table);
    Map<String, Partition> unknown = new TreeMap<>();
    own.unknown().forEach(each -> unknown.put(PartitionNames.of(table, each.values()), each));
    if (inheritance.whole().isPresent() && !table.isTransactional()) {
      String whole = inheritance.whole().get();
      List<Partition> found = new ArrayList<>(writtenBelow(whole, test));
      for (Partition each : in(whole, test, warnings).unknown()) {
        // Production still has the folder that the script's DROP PARTITION would have deleted.
        if (StandIns.keepsFiles(table)
            || !inheritance.borrowed().containsKey(PartitionNames.of(table, each.values()))) {
          found.add(each);
        }
      }
      found.forEach(each -> unknown.putIfAbsent(PartitionNames.of(table, each.values()), each));
    }
    List<List<String>> missing =
        folders.view.findPartitions(table, own.missing()).stream()
            .filter(each -> isAsWritten(each.storage().location()))
            .map(Partition::values)
            .toList();
    return new TableData.Drift(List.copyOf(unknown.values()), missing);
  }

  private TableData.Drift in(String folder, Predicate<List<String>> test, Warnings warnings) {
    Table there = table.withStorage(table.storage().withLocation(folder));
    return new TableLayouts(folders.view, folders.settings)
        .of(there)
        .data(there, new PendingChanges(() -> false))
        .drift(test, warnings);
  }

  /** The folders named like partitions that the script has written in other ways. */
  private List<Partition> writtenBelow(String whole, Predicate<List<String>> test) {
    List<Partition> found = new ArrayList<>();
    for (Table other : folders.tablesAt(place -> place.startsWith(whole + "/"), table.name())) {
      String place = Inheritance.of(other).place();
      String name = place.substring(whole.length() + 1);
      List<String> values = Inheritance.values(name);
      if (values.size() == table.partitionColumns().size()
          && name.equals(PartitionNames.of(table, values))
          && test.test(values)
          && folders.view.findPartition(table, values).isEmpty()) {
        found.add(new Partition(values, table.storage().withLocation(place), Map.of()));
      }
    }
    return found;
  }

  private boolean isAsWritten(String folder) {
    return folders.resolveFor(table, folder).equals(folder);
  }
}
