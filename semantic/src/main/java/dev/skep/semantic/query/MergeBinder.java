package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins MERGE's source to its target, and finds for each pair the first WHEN clause that applies.
 * The join is inner without an INSERT, an anti join with nothing else, and otherwise outer.
 */
final class MergeBinder {
  private final AstNode merge;
  private final ChangedTable target;
  private final BindingContext environment;
  private final VolatileValues volatiles = new VolatileValues();
  private final List<ChangeClause> clauses = new ArrayList<>();
  private final List<Case.Branch> choices = new ArrayList<>();

  MergeBinder(AstNode merge, ChangedTable target, BindingContext environment) {
    this.merge = merge;
    this.target = target;
    this.environment = environment;
  }

  ChangeRows bind(boolean checksCardinality) {
    Relation source = ChangedTable.source(merge.child(1), merge, environment);
    if (source.entries().stream().anyMatch(entry -> entry.qualifier().equals(target.alias()))) {
      throw ErrorCode.DUPLICATE_ALIAS.at(merge.child(1).position(), target.alias());
    }
    ExpressionBinder both =
        environment.over(Operator.concat(target.rows().entries(), source.entries()));
    List<AstNode> matched = reachable(merge.all(AstKind.TOK_MATCHED));
    List<AstNode> unmatched = reachable(merge.all(AstKind.TOK_NOT_MATCHED));
    Join.Kind kind =
        unmatched.isEmpty() ? Join.Kind.INNER : matched.isEmpty() ? Join.Kind.ANTI : Join.Kind.LEFT;
    Join pairs =
        new Join(kind, source.plan(), target.rows().plan(), both.condition(merge.child(2)));
    Expression found =
        kind == Join.Kind.LEFT ? Expressions.isNotNull(target.marker()) : Literal.TRUE;

    ExpressionBinder overPair = both.hoisting(volatiles);
    for (AstNode when : matched) {
      AstNode action = when.child(0);
      choose(
          guarded(found, when, overPair),
          action.is(AstKind.TOK_DELETE)
              ? ChangeClause.delete(target)
              : ChangeClause.update(action.child(0), target, overPair));
    }
    if (checksCardinality && !matched.isEmpty() && matched.get(matched.size() - 1).size() > 1) {
      choose(found, ChangeClause.keep(target));
    }
    ExpressionBinder overSource = withoutTarget(source).hoisting(volatiles);
    Expression missing = kind == Join.Kind.LEFT ? new IsNull(target.marker()) : Literal.TRUE;
    for (AstNode when : unmatched) {
      choose(
          guarded(missing, when, overSource),
          ChangeClause.insert(when.child(0), target, overSource));
    }

    Assignment chosen =
        Assignment.fresh("clause", new Case(choices, Literal.nullOf(PrimitiveType.INT)));
    Operator rows =
        new Filter(
            Expressions.isNotNull(chosen.column()),
            Project.extend(List.of(chosen), volatiles.over(pairs)));
    return new ChangeRows(rows, clauses, chosen.column());
  }

  /** As in Hive, an INSERT may name the target's columns, which are NULL there. */
  private ExpressionBinder withoutTarget(Relation source) {
    List<Scope.Entry> nulls =
        target.rows().entries().stream()
            .map(entry -> entry.with(Literal.nullOf(entry.value().type())))
            .toList();
    return new ExpressionBinder(environment, Scope.EMPTY.inner(nulls).inner(source.entries()));
  }

  private void choose(Expression condition, ChangeClause clause) {
    choices.add(new Case.Branch(condition, ChangeRows.number(clauses.size())));
    clauses.add(clause);
  }

  /** A clause's own condition might fail for rows of the other kind. */
  private static Expression guarded(Expression side, AstNode when, ExpressionBinder binder) {
    return when.size() == 1
        ? side
        : Case.ifElse(side, binder.condition(when.child(1)), Literal.FALSE);
  }

  private static List<AstNode> reachable(List<AstNode> whens) {
    for (int i = 0; i + 1 < whens.size(); i++) {
      if (whens.get(i).size() == 1) {
        throw ErrorCode.INVALID_STATEMENT.at(
            whens.get(i + 1).position(),
            "no row can reach this clause; give the one before it a condition with AND");
      }
    }
    return whens;
  }
}
