package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.format.RowAction;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One thing that a statement may do to a row: a WHEN clause, or all of an UPDATE or DELETE.
 *
 * @param values the data and partition columns of the change row
 * @param updated the names of the columns that are set
 */
record ChangeClause(RowAction action, List<Expression> values, Set<String> updated) {
  static ChangeClause delete(ChangedTable target) {
    int dataColumns = target.table().storage().columns().size();
    List<Expression> values = new ArrayList<>(target.values());
    for (int i = 0; i < dataColumns; i++) {
      values.set(i, Literal.nullOf(values.get(i).type()));
    }
    return new ChangeClause(RowAction.DELETE, values, Set.of());
  }

  /** A match that stays as it is. It needs no more values than a delete does. */
  static ChangeClause keep(ChangedTable target) {
    return new ChangeClause(RowAction.KEEP, delete(target).values, Set.of());
  }

  static ChangeClause insert(AstNode insert, ChangedTable target, ExpressionBinder binder) {
    TableRows rows =
        new TableRows(target.table(), List.of(), insert, binder.environment().context());
    return new ChangeClause(RowAction.INSERT, rows.row(insert.last().from(1), binder), Set.of());
  }

  static ChangeClause update(AstNode set, ChangedTable target, ExpressionBinder binder) {
    Table table = target.table();
    AnalysisContext context = binder.environment().context();
    TableRows rows = new TableRows(table, List.of(), set, context);
    List<String> names = table.allColumns().stream().map(TableColumn::name).toList();
    List<Expression> values = new ArrayList<>(target.values());
    Set<String> updated = new HashSet<>();
    for (AstNode assignment : set.children()) {
      AstNode name = columnName(assignment.child(0), target, names);
      int index = names.indexOf(name.name());
      if (index < 0) {
        throw ErrorCode.UNKNOWN_COLUMN.at(
            name.position(), name.text(), Suggestions.didYouMean(name.text(), names));
      } else if (target.rules().fixedColumns().contains(name.name())) {
        String place = table.partitionColumnNames().contains(name.name()) ? "partition" : "bucket";
        throw ErrorCode.CANNOT_UPDATE.at(
            name.position(),
            name.name(),
            table.name(),
            "it chooses the row's " + place + "; delete the row and insert it anew");
      }
      if (!updated.add(name.name())) {
        context.warnings().add("a column that is set twice takes its last value", name::text);
      }
      values.set(index, rows.assigned(assignment.child(1), table.allColumns().get(index), binder));
    }
    return new ChangeClause(RowAction.UPDATE, values, updated);
  }

  private static AstNode columnName(AstNode column, ChangedTable target, List<String> names) {
    if (column.is(AstKind.DOT)) {
      AstNode qualifier = column.child(0).last();
      if (!qualifier.name().equals(target.alias())) {
        throw names.contains(qualifier.name())
            ? ErrorCode.UNSUPPORTED.at(column.position(), "setting one field of a column")
            : ErrorCode.INVALID_STATEMENT.at(
                column.position(), "only columns of " + target.alias() + " can be set");
      }
    }
    return column.last();
  }
}
