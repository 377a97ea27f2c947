package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.semantic.analyzer.ChangeRules;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.QueryBlock;
import dev.skep.semantic.block.QueryBlockBuilder;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.UnaryNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The target of UPDATE, DELETE or MERGE.
 *
 * @param rows those that the statement may see and change
 * @param rowId the scan's columns for the rules' row id
 */
record ChangedTable(
    Relation rows, String alias, Scan scan, Table recorded, ChangeRules rules, List<Column> rowId) {
  static ChangedTable bind(
      AstNode reference, AstNode statement, Set<RowAction> actions, BindingContext environment) {
    if (reference.is(AstKind.TOK_SUBQUERY)) {
      return filtered(reference, statement, actions, environment);
    }
    Relation relation = source(reference, statement, environment);
    // The target is bound first, so it is the first input even if it is a view of others.
    Table recorded =
        Objects.requireNonNull(environment.gathered().inputs().values().iterator().next().table());
    if (recorded.view() != null || !(relation.plan() instanceof Scan bound)) {
      throw ErrorCode.CANNOT_CHANGE.at(reference.position(), recorded.name(), "it is a view");
    }
    Materialization.refuseWrite(recorded, reference.position());
    if (IcebergRecord.isReadOnly(bound.table())) {
      throw ErrorCode.CANNOT_CHANGE.at(
          reference.position(),
          recorded.name(),
          "a tag, a snapshot or a metadata table is only read");
    }
    ChangeRules rules =
        ExpressionBinder.at(
            reference, () -> environment.context().layouts().changeRules(bound.table(), actions));
    List<ScanField> fields = new ArrayList<>(bound.fields());
    List<Column> output = new ArrayList<>(bound.output());
    for (ScanField part : rules.rowId()) {
      if (!fields.contains(part)) {
        fields.add(part);
        output.add(Column.fresh(part.field().name(), part.field().type()));
      }
    }
    Scan scan = new Scan(bound.handle(), List.copyOf(output), List.copyOf(fields));
    List<Column> rowId = rules.rowId().stream().map(fields::indexOf).map(output::get).toList();
    String alias = relation.entries().get(0).qualifier();
    return new ChangedTable(relation.with(scan), alias, scan, recorded, rules, rowId);
  }

  /** Binds a table or subquery, with the virtual columns that the statement mentions. */
  static Relation source(AstNode source, AstNode statement, BindingContext environment) {
    Position at = source.position();
    AstNode query =
        AstNode.of(AstKind.TOK_QUERY, at, AstNode.of(AstKind.TOK_FROM, at, source), statement);
    QueryBlock block = new QueryBlockBuilder(environment.context().functions()).block(query);
    return new FromBinder(block, environment).bind();
  }

  /** A hook may put {@code (SELECT * FROM t WHERE c)} in the table's place, and nothing else. */
  private static ChangedTable filtered(
      AstNode subquery, AstNode statement, Set<RowAction> actions, BindingContext environment) {
    AstNode query = subquery.child(0);
    if (subquery.size() != 2 || !onlyFilters(query)) {
      throw ErrorCode.UNSUPPORTED.at(
          subquery.position(), "changing rows through a subquery that does more than filter");
    }
    ChangedTable inner =
        bind(query.child(0).child(0), statement, actions, environment)
            .where(query.child(1).child(2).child(0), environment);
    String alias = subquery.child(1).name();
    List<Scope.Entry> entries =
        inner.rows.entries().stream().map(entry -> entry.qualifiedBy(alias)).toList();
    return inner.with(new Relation(inner.rows.plan(), entries), alias);
  }

  private static boolean onlyFilters(AstNode query) {
    if (!kinds(query).equals(List.of(AstKind.TOK_FROM, AstKind.TOK_INSERT))) {
      return false;
    }
    AstNode from = query.child(0).child(0);
    AstNode body = query.child(1);
    return (from.is(AstKind.TOK_TABREF) || from.is(AstKind.TOK_SUBQUERY))
        && kinds(body)
            .equals(List.of(AstKind.TOK_DESTINATION, AstKind.TOK_SELECT, AstKind.TOK_WHERE))
        && body.child(1).size() == 1
        && kinds(body.child(1).child(0)).equals(List.of(AstKind.TOK_ALLCOLREF));
  }

  private static List<AstKind> kinds(AstNode node) {
    return node.children().stream().map(AstNode::kind).toList();
  }

  Table table() {
    return scan.table();
  }

  /** The data and partition columns as they are before the change. */
  List<Column> values() {
    return scan.output().subList(0, table().allColumns().size());
  }

  /**
   * A part of the row id that is NULL only where an outer join found no row; a number if possible.
   */
  Column marker() {
    return rowId.stream()
        .filter(part -> !values().contains(part))
        .min(Comparator.comparing(part -> !part.type().isIntegral()))
        .orElseThrow();
  }

  ChangedTable where(AstNode condition, BindingContext environment) {
    Operator plan = SelectBinder.where(condition, rows, environment.over(rows.entries()));
    return with(rows.with(plan), alias);
  }

  ChangedTable where(Expression condition) {
    return with(rows.with(new Filter(condition, rows.plan())), alias);
  }

  /** All that has been asked of the scan's rows. */
  Expression condition() {
    Expression condition = Literal.TRUE;
    for (Operator node = rows.plan(); node instanceof UnaryNode unary; node = unary.input()) {
      if (node instanceof Filter filter) {
        condition = Expressions.and(filter.condition(), condition);
      } else if (node instanceof Project volatiles) {
        condition =
            condition.substitute(
                volatiles.assignments().stream()
                    .collect(Collectors.toMap(Assignment::column, Assignment::value)));
      }
    }
    return condition;
  }

  private ChangedTable with(Relation other, String otherAlias) {
    return new ChangedTable(other, otherAlias, scan, recorded, rules, rowId);
  }
}
