package dev.skep.semantic.query;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.ArrayList;
import java.util.List;

/**
 * Values such as rand() that an expression uses several times but must compute once, as in CASE
 * floor(rand() * 3) WHEN ... They become columns of the expression's input.
 */
final class VolatileValues {
  private final List<Assignment> values = new ArrayList<>();

  Column add(Expression value) {
    Assignment assignment = Assignment.fresh("_once", value);
    values.add(assignment);
    return assignment.column();
  }

  /** The input with the values added one by one, since each may use those before it. */
  Operator over(Operator input) {
    Operator plan = input;
    for (Assignment value : values) {
      plan = Project.extend(List.of(value), plan);
    }
    return plan;
  }
}
