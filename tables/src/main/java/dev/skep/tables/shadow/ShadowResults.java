package dev.skep.tables.shadow;

import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lists what a shadow database holds. */
record ShadowResults(ShadowFolders folders) {
  List<ShadowResult> all() {
    List<ShadowResult> results = new ArrayList<>();
    ShadowRegistry registry = folders.view.registry();
    for (TableName name : registry.tables()) {
      results.add(
          folders
              .real
              .findTable(registry.standIn(name).orElseThrow())
              .map(standIn -> of(name, standIn))
              .orElse(new ShadowResult.Dropped(name)));
    }
    for (Table table : folders.tablesAt(place -> true, null)) {
      String place = Inheritance.of(table).place();
      if (ShadowResult.EXPORT.equals(table.properties().get(ShadowFolders.KEEPER))) {
        results.add(new ShadowResult.Uncompared(place, "it is an export"));
      } else if (ShadowFolders.isKeeper(table)
          && (table.isPartitioned() || folders.resolve(place).equals(table.storage().location()))) {
        results.add(new ShadowResult.Folder(place, table));
      }
    }
    return results;
  }

  private ShadowResult of(TableName name, Table standIn) {
    Inheritance inheritance = folders.view.inheritance(standIn);
    if (standIn.view() != null) {
      return new ShadowResult.Uncompared(name.toString(), "it is a view");
    } else if (inheritance.isNone()) {
      return new ShadowResult.Written(name, standIn, null);
    }
    Set<List<String>> touched = new LinkedHashSet<>();
    if (standIn.isPartitioned()) {
      touched.addAll(folders.real.partitionValues(standIn));
      inheritance
          .borrowed()
          .forEach(
              (partition, folder) -> {
                if (folder.equals(Inheritance.DROPPED)) {
                  touched.add(Inheritance.values(partition));
                }
              });
    }
    return touched.isEmpty()
        ? new ShadowResult.Uncompared(name.toString(), "no rows were written to it")
        : new ShadowResult.Written(name, standIn, List.copyOf(touched));
  }
}
