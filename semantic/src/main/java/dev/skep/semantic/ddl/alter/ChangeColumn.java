package dev.skep.semantic.ddl.alter;

import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.Constraints;
import dev.skep.semantic.ddl.clause.DdlClauses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** CHANGE COLUMN: a column's name, type, comment, place and constraints. */
final class ChangeColumn {
  private ChangeColumn() {}

  static AnalyzedStatement analyze(Alteration alter) {
    AstNode change = alter.change();
    TableColumn wanted = DdlClauses.column(change.child(1), change.child(2), change);
    UnaryOperator<String> rename =
        name -> name.equals(change.child(0).name()) ? wanted.name() : name;
    return alter.changeColumns(
        "ALTERTABLE_RENAMECOL",
        storage ->
            storage
                .withColumns(columns(storage.columns(), change, wanted))
                .withBucketing(renameIn(storage.bucketing(), rename)),
        table ->
            Constraints.add(
                table.withConstraints(
                    table.constraints().stream().map(each -> renameIn(each, rename)).toList()),
                change,
                List.of(wanted.name()),
                alter.context()));
  }

  private static List<TableColumn> columns(
      List<TableColumn> before, AstNode change, TableColumn wanted) {
    List<TableColumn> columns = new ArrayList<>(before);
    int index = DdlClauses.indexOf(change.child(0), columns);
    TableColumn old = columns.remove(index);
    Optional<AstNode> after = change.find(AstKind.TOK_ALTERTABLE_CHANGECOL_AFTER_POSITION);
    if (after.isPresent()) {
      index = DdlClauses.indexOf(after.get().child(0), columns) + 1;
    } else if (change.has(AstKind.KW_FIRST)) {
      index = 0;
    }
    columns.add(
        index,
        wanted.comment() != null
            ? wanted
            : new TableColumn(wanted.name(), wanted.declaredType(), old.comment()));
    return columns;
  }

  private static @Nullable Bucketing renameIn(
      @Nullable Bucketing bucketing, UnaryOperator<String> rename) {
    return bucketing == null
        ? null
        : new Bucketing(
            bucketing.count(),
            bucketing.columns().stream().map(rename).toList(),
            bucketing.order().stream()
                .map(key -> new Bucketing.Order(rename.apply(key.column()), key.ascending()))
                .toList());
  }

  private static Constraint renameIn(Constraint constraint, UnaryOperator<String> rename) {
    return new Constraint(
        constraint.name(),
        constraint.kind(),
        constraint.columns().stream().map(rename).toList(),
        constraint.enabled(),
        constraint.rely(),
        constraint.expression(),
        constraint.parent());
  }
}
