package dev.skep.semantic.query;

import dev.skep.exec.format.RowAction;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The rows that a statement changes, each with the clause that applies to it.
 *
 * @param chosen the index of a row's clause
 */
record ChangeRows(Operator plan, List<ChangeClause> clauses, Expression chosen) {
  static ChangeRows of(Operator plan, ChangeClause only) {
    return new ChangeRows(plan, List.of(only), number(0));
  }

  static Literal number(int value) {
    return new Literal(value, PrimitiveType.INT);
  }

  Set<String> updatedColumns() {
    return clauses.stream()
        .flatMap(clause -> clause.updated().stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  /** The rows that {@link Target.Changes} takes, with the table's CHECK constraints enforced. */
  Operator project(ChangedTable target, TableRows constraints) {
    List<Assignment> row = new ArrayList<>();
    for (Column old : target.values()) {
      int index = row.size();
      row.add(Assignment.fresh(old.name(), byClause(clause -> clause.values().get(index))));
    }
    List<Column> values = row.stream().map(Assignment::column).toList();
    Assignment action =
        Assignment.fresh("action", byClause(clause -> number(clause.action().ordinal())));
    row.add(action);
    // The outer join has made the row id of an insert NULL.
    boolean onlyInserts = clauses.stream().allMatch(each -> each.action() == RowAction.INSERT);
    for (Column part : target.rowId()) {
      row.add(Assignment.fresh(part.name(), onlyInserts ? Literal.nullOf(part.type()) : part));
    }
    Expression notWritten =
        Expressions.or(
            List.of(
                Comparison.equal(action.column(), number(RowAction.DELETE.ordinal())),
                Comparison.equal(action.column(), number(RowAction.KEEP.ordinal()))));
    return constraints.checked(new Project(row, plan), values, notWritten);
  }

  private Expression byClause(Function<ChangeClause, Expression> value) {
    Expression last = value.apply(clauses.get(clauses.size() - 1));
    List<Case.Branch> others = new ArrayList<>();
    for (int i = 0; i + 1 < clauses.size(); i++) {
      Expression result = value.apply(clauses.get(i));
      if (!result.equals(last)) {
        others.add(new Case.Branch(Comparison.equal(chosen, number(i)), result));
      }
    }
    return others.isEmpty() ? last : new Case(others, last);
  }
}
