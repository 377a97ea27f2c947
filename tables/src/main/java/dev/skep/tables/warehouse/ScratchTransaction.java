package dev.skep.tables.warehouse;

import dev.skep.exec.error.Warning;
import dev.skep.exec.task.Step;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.layout.PartitionFiles;
import dev.skep.tables.layout.PendingChanges;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A transaction that changes a scratch catalog and no files, to check a script. */
record ScratchTransaction(Catalog catalog, AnalyzedStatement statement, TableLayouts layouts)
    implements Transaction {
  @Override
  public CommandResult run(AnalyzedStatement.Command command) {
    PendingChanges changes = new PendingChanges(() -> false);
    CommandEffects effects = new CommandEffects(layouts, changes, Optional::empty);
    // ANALYZE would read whole tables, only for figures that no later statement depends on.
    if (!command.operation().equals("ANALYZE_TABLE")) {
      command.action().accept(effects);
    }
    catalog.apply(changes.imaginedChanges());
    catalog.apply(changes.catalogChanges());
    return effects.result();
  }

  @Override
  public void beginChanges(Target.Changes target, List<PartitionFiles> scanned) {}

  @Override
  public Step writer(Target target) {
    throw new IllegalStateException("a scratch warehouse writes no files");
  }

  /** Makes the tables and static partitions that the query would have made. */
  @Override
  public void commit(List<Serializable> notes) {
    for (Target target : statement.targets()) {
      if (target instanceof Target.IntoTable into) {
        Table table = into.recorded();
        catalog.apply(List.of(new CatalogChange.PutTable(table)));
        if (table.isPartitioned() && into.dynamicColumns().isEmpty()) {
          Partition partition = PartitionNames.newPartition(table, into.staticValues());
          catalog.apply(List.of(new CatalogChange.PutPartitions(table.name(), List.of(partition))));
        }
      }
    }
  }

  @Override
  public List<Warning> warnings() {
    return List.of();
  }

  @Override
  public void close() {}
}
