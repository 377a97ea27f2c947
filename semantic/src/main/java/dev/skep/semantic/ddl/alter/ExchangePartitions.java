package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.Field;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.storage.SparkTable;
import java.util.List;

/**
 * ALTER TABLE target EXCHANGE PARTITION (...) WITH TABLE source: moves partitions to the target.
 */
final class ExchangePartitions {
  private ExchangePartitions() {}

  static AnalyzedStatement analyze(Alteration alter) {
    Table target = alter.table();
    Table source =
        Definitions.stored(alter.context().table(alter.change().child(1)), alter.change());
    SparkTable.checkWritable(target);
    Materialization.refuseWrite(source, alter.position());
    if (source.isTransactional() || target.isTransactional()) {
      throw ErrorCode.UNSUPPORTED.at(
          alter.position(), "EXCHANGE PARTITION with a transactional table");
    }
    if (!fields(source.storage().columns()).equals(fields(target.storage().columns()))
        || !fields(source.partitionColumns()).equals(fields(target.partitionColumns()))) {
      throw ErrorCode.INVALID_STATEMENT.at(
          alter.position(),
          source.name() + " and " + target.name() + " do not have the same columns");
    }
    PartitionSpec spec = PartitionSpec.in(alter.change(), source, alter.context());
    List<Entity> both = List.of(Entity.of(target), Entity.of(source));
    return new AnalyzedStatement.Command(
        "ALTERTABLE_EXCHANGEPARTITION",
        both,
        both,
        List.of(),
        effects -> move(spec.partitions(alter.catalog()), source, alter, effects));
  }

  private static void move(
      List<Partition> partitions, Table source, Alteration alter, Effects effects) {
    Table target = alter.table();
    List<List<String>> values = partitions.stream().map(Partition::values).toList();
    List<Partition> taken = alter.catalog().findPartitions(target, values);
    if (!taken.isEmpty()) {
      throw ErrorCode.ALREADY_EXISTS.at(
          alter.position(),
          "Partition " + target.name() + "/" + PartitionNames.of(target, taken.get(0).values()));
    }
    effects.data(source).movePartitions(partitions, target);
  }

  private static List<Field> fields(List<TableColumn> columns) {
    return columns.stream().map(TableColumn::field).toList();
  }
}
