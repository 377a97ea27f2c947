package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Removal;
import java.util.List;

/** PARTITION (...) RENAME TO PARTITION (...). The files of a managed table move along. */
final class RenamePartition {
  private RenamePartition() {}

  static AnalyzedStatement analyze(Alteration alter) {
    Table table = alter.table();
    List<String> values = PartitionSpec.in(alter.change(), table, alter.context()).completeValues();
    return alter.run(
        "ALTERTABLE_RENAMEPART",
        effects -> {
          Partition old = alter.spec().partition(alter.catalog());
          if (alter.catalog().findPartition(table, values).isPresent()) {
            throw ErrorCode.ALREADY_EXISTS.at(
                alter.position(), "Partition " + PartitionNames.of(table, values));
          }
          Storage storage = old.storage();
          if (table.kind() == Table.Kind.MANAGED) {
            storage =
                storage.withLocation(
                    PartitionNames.newPartition(table, values).storage().location());
            effects.move(old.storage().location(), storage.location());
            Removal.deleteEmptyParents(table, old.storage().location(), effects);
          }
          effects.change(new CatalogChange.DropPartitions(table.name(), List.of(old.values())));
          effects.change(
              new CatalogChange.PutPartitions(
                  table.name(), List.of(new Partition(values, storage, old.properties()))));
        });
  }
}
