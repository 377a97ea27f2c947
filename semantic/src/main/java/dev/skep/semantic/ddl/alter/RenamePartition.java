package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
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
          effects.data(table).renamePartition(old, values);
        });
  }
}
