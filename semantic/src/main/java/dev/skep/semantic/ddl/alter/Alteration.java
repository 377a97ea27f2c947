package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.TableHistory;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.Constraints;
import dev.skep.semantic.ddl.clause.DdlSettings;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.ddl.clause.TransactionalRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One ALTER, with its table found.
 *
 * @param change the subtree that says what to change
 * @param spec the PARTITION clause before the change, which may be absent
 */
record Alteration(Table table, AstNode change, PartitionSpec spec, AnalysisContext context) {
  Position position() {
    return change.position();
  }

  Catalog catalog() {
    return context.catalog();
  }

  Settings settings() {
    return context.settings();
  }

  AnalyzedStatement run(String operation, Consumer<Effects> action) {
    return Commands.altering(operation, table, action);
  }

  AnalyzedStatement inHistory(String operation, Consumer<TableHistory> action) {
    return run(operation, effects -> action.accept(effects.data(table).history()));
  }

  /** Replaces the table's definition. */
  AnalyzedStatement define(String operation, Table changed) {
    if (IcebergRecord.is(changed) != IcebergRecord.is(table)) {
      throw ErrorCode.UNSUPPORTED.at(
          position(), "changing a table's layout by its properties (use CONVERT TO ICEBERG)");
    }
    Table checked =
        Definitions.check(
            TransactionalRules.altered(table, changed, position()), position(), settings());
    if (checked.isTransactional() != table.isTransactional()
        || checked.isInsertOnly() != table.isInsertOnly()) {
      return run(operation, effects -> effects.data(checked).create());
    }
    return run(
        operation,
        effects -> {
          if (!table.isPartitioned()) {
            checkIfMoved(table.storage(), checked.storage(), effects);
          }
          effects.change(new CatalogChange.PutTable(checked));
        });
  }

  /** Changes the storage of the partitions that the clause names, or else of the table. */
  AnalyzedStatement changeStorage(String operation, UnaryOperator<Storage> edit) {
    if (spec.isAbsent()) {
      return define(operation, table.withStorage(edit.apply(table.storage())));
    }
    return run(
        operation.replace("ALTERTABLE", "ALTERPARTITION"),
        effects -> changePartitions(edit, effects));
  }

  /**
   * Changes the columns of the partitions that the clause names, or else of the table and, with
   * CASCADE, of all its partitions.
   *
   * @param then what else changes in the table
   */
  AnalyzedStatement changeColumns(
      String operation, UnaryOperator<Storage> edit, UnaryOperator<Table> then) {
    if (!spec.isAbsent()) {
      return run(operation, effects -> changePartitions(edit, effects));
    }
    Table edited = then.apply(table.withStorage(edit.apply(table.storage())));
    Table changed = Definitions.check(withoutOrphanConstraints(edited), position(), settings());
    Constraints.recheck(changed, position(), context);
    if (settings().get(DdlSettings.CHECK_TYPE_CHANGES)
        && !context.layouts().numbersColumns(table)) {
      checkTypes(table.storage().columns(), changed.storage().columns());
    }
    List<TableColumn> columns = changed.storage().columns();
    return run(
        operation,
        effects -> {
          effects.redefine(changed, renamedColumns());
          if (change.has(AstKind.TOK_CASCADE) && table.isPartitioned()) {
            changePartitions(storage -> storage.withColumns(columns), effects);
          }
        });
  }

  private Map<String, String> renamedColumns() {
    return change.is(AstKind.TOK_ALTERTABLE_RENAMECOL)
        ? Map.of(change.child(0).name(), change.child(1).name())
        : Map.of();
  }

  private void changePartitions(UnaryOperator<Storage> edit, Effects effects) {
    List<Partition> changed = new ArrayList<>();
    for (Partition partition : spec.partitions(catalog())) {
      Storage storage = edit.apply(partition.storage());
      checkIfMoved(partition.storage(), storage, effects);
      changed.add(partition.withStorage(storage));
    }
    effects.change(new CatalogChange.PutPartitions(table.name(), changed));
  }

  private void checkIfMoved(Storage before, Storage after, Effects effects) {
    if (!after.location().equals(before.location())) {
      effects.data(table).checkNewLocation(after);
    }
  }

  private static Table withoutOrphanConstraints(Table table) {
    Set<String> names =
        table.allColumns().stream().map(TableColumn::name).collect(Collectors.toSet());
    return table.withConstraints(
        table.constraints().stream().filter(each -> names.containsAll(each.columns())).toList());
  }

  /** Columns are matched by position, as the files' fields are. */
  private void checkTypes(List<TableColumn> before, List<TableColumn> after) {
    for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
      DataType from = before.get(i).type();
      DataType to = after.get(i).type();
      boolean sameFamily = !(from instanceof PrimitiveType) && from.getClass() == to.getClass();
      if (!sameFamily && !Conversions.isImplicit(from, to)) {
        throw ErrorCode.TYPE_MISMATCH.at(
            position(),
            "column %s would change from %s to %s, which may not hold its values; to allow it, set %s=false"
                .formatted(
                    i + 1,
                    before.get(i).field(),
                    after.get(i).field(),
                    DdlSettings.CHECK_TYPE_CHANGES.key()));
      }
    }
  }
}
