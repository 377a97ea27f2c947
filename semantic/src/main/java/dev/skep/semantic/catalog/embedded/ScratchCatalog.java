package dev.skep.semantic.catalog.embedded;

import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.InsertEvent;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows another catalog with changes that never reach it. A table is copied when first changed. */
public final class ScratchCatalog extends OverlayCatalog {
  public ScratchCatalog(Catalog base, String warehouse) {
    super(base, warehouse);
  }

  @Override
  public void apply(List<CatalogChange> changes) {
    Claims claims = new Claims();
    changes.forEach(change -> change.accept(claims));
    memory.apply(changes);
  }

  @Override
  public boolean swapTable(@Nullable Table expected, Table next) {
    throw new IllegalStateException("a scratch catalog takes no commits");
  }

  /** No file was written, so nobody is told. */
  @Override
  public void announce(InsertEvent event) {}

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

  /** Claims what a change is about to touch. */
  private final class Claims implements CatalogChange.Visitor {
    @Override
    public void putDatabase(Database database) {
      claimedDatabases.add(database.name());
    }

    @Override
    public void dropDatabase(String name) {
      claimedDatabases.add(name);
    }

    @Override
    public void putTable(Table table) {
      claim(table.name());
    }

    @Override
    public void renameTable(TableName from, TableName to) {
      claim(from);
      claimedTables.add(to);
    }

    @Override
    public void dropTable(TableName name) {
      claim(name);
    }

    @Override
    public void putPartitions(TableName table, List<Partition> partitions) {
      claim(table);
    }

    @Override
    public void dropPartitions(TableName table, List<List<String>> values) {
      claim(table);
    }

    @Override
    public void putFunction(StoredFunction function) {
      claimedFunctions.add(new TableName(function.database(), function.name()));
    }

    @Override
    public void dropFunction(String database, String name) {
      claimedFunctions.add(new TableName(database, name));
    }
  }
}
