package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.InsertEvent;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds one session's temporary tables to a catalog. */
public final class SessionCatalog extends OverlayCatalog {
  private final Consumer<TableName> beforeLookUp;
  private final TableDescriber describer;

  /**
   * @param beforeLookUp may bring the base up to date about a table
   */
  public SessionCatalog(
      Catalog base, String warehouse, Consumer<TableName> beforeLookUp, TableDescriber describer) {
    super(base, warehouse);
    this.describer = describer;
    this.beforeLookUp = beforeLookUp;
  }

  public SessionCatalog(Catalog base, String warehouse) {
    this(base, warehouse, name -> {}, TableDescriber.AS_RECORDED);
  }

  @Override
  public Optional<Table> findTable(TableName name) {
    beforeLookUp.accept(name);
    return super.findTable(name).map(record -> describer.describe(record, this));
  }

  public TableDescriber describer() {
    return describer;
  }

  /** Such a table is never temporary. */
  @Override
  public boolean swapTable(@Nullable Table expected, Table next) {
    return base.swapTable(expected, next);
  }

  @Override
  public void configure(Settings settings) {
    super.configure(settings);
    describer.configure(settings);
  }

  @Override
  public void close() {
    try (describer) {
      super.close();
    }
  }

  /** Those of the changes that reach the base, because they are not about temporary tables. */
  public List<CatalogChange> lasting(List<CatalogChange> changes) {
    return split(changes).lasting();
  }

  public Set<TableName> temporaryTables() {
    return Set.copyOf(claimedTables);
  }

  /** The changes that are about temporary tables. */
  public List<CatalogChange> temporary(List<CatalogChange> changes) {
    return split(changes).temporary();
  }

  @Override
  public void apply(List<CatalogChange> changes) {
    Split split = split(changes);
    base.apply(split.lasting());
    memory.apply(split.temporary());
    // Statements that run ahead of their turn look their own tables up meanwhile.
    claimedTables.retainAll(split.temporaryTables());
    claimedTables.addAll(split.temporaryTables());
  }

  @Override
  public void announce(InsertEvent event) {
    if (!claimedTables.contains(event.table())) {
      base.announce(event);
    }
  }

  private record Split(
      List<CatalogChange> lasting, List<CatalogChange> temporary, Set<TableName> temporaryTables) {}

  private Split split(List<CatalogChange> changes) {
    Set<TableName> tables = new HashSet<>(claimedTables);
    Split split = new Split(new ArrayList<>(), new ArrayList<>(), tables);
    for (CatalogChange change : changes) {
      if (change instanceof CatalogChange.PutTable put && put.table().temporary()) {
        tables.add(put.table().name());
      }
      boolean temporary = change.subject().filter(tables::contains).isPresent();
      (temporary ? split.temporary() : split.lasting()).add(change);
      if (change instanceof CatalogChange.DropTable drop) {
        tables.remove(drop.name());
      } else if (change instanceof CatalogChange.RenameTable rename
          && tables.remove(rename.from())) {
        tables.add(rename.to());
      }
    }
    return split;
  }
}
