package dev.skep.semantic.catalog.embedded;

import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.TableName;
import java.util.List;

/** Shows another catalog with changes that never reach it. A table is copied when first changed. */
public final class ScratchCatalog extends OverlayCatalog {
  public ScratchCatalog(Catalog base, String warehouse) {
    super(base, warehouse);
  }

  @Override
  public void apply(List<CatalogChange> changes) {
    for (CatalogChange change : changes) {
      subjectOf(change).ifPresent(this::claim);
      if (change instanceof CatalogChange.RenameTable rename) {
        claimedTables.add(rename.to());
      } else if (change instanceof CatalogChange.PutDatabase put) {
        claimedDatabases.add(put.database().name());
      } else if (change instanceof CatalogChange.DropDatabase drop) {
        claimedDatabases.add(drop.name());
      } else if (change instanceof CatalogChange.PutFunction put) {
        claimedFunctions.add(new TableName(put.function().database(), put.function().name()));
      } else if (change instanceof CatalogChange.DropFunction drop) {
        claimedFunctions.add(new TableName(drop.database(), drop.name()));
      }
    }
    memory.apply(changes);
  }

  private void claim(TableName name) {
    if (claimedTables.add(name)) {
      base.findTable(name)
          .ifPresent(
              table ->
                  memory.apply(
                      List.of(
                          new CatalogChange.PutTable(table),
                          new CatalogChange.PutPartitions(
                              name, base.partitions(table, values -> true)))));
    }
  }
}
