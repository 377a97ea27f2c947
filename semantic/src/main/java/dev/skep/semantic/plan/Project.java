package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;
import java.util.function.UnaryOperator;

/** Computes the output's columns, all different, from the input's. */
public record Project(List<Assignment> assignments, Operator input) implements UnaryNode {
  public static Project of(List<Column> columns, Operator input) {
    return new Project(columns.stream().map(Assignment::identity).toList(), input);
  }

  /** The input's columns and some more. */
  public static Operator extend(List<Assignment> more, Operator input) {
    return more.isEmpty()
        ? input
        : new Project(Operator.concat(of(input.output(), input).assignments, more), input);
  }

  @Override
  public List<Column> output() {
    return assignments.stream().map(Assignment::column).toList();
  }

  @Override
  public Project withInput(Operator input) {
    return new Project(assignments, input);
  }

  @Override
  public Operator mapExpressions(UnaryOperator<Expression> rewrite) {
    List<Assignment> rewritten =
        TreeNode.mapAll(
            assignments,
            assignment -> {
              Expression value = rewrite.apply(assignment.value());
              return value == assignment.value()
                  ? assignment
                  : new Assignment(assignment.column(), value);
            });
    return rewritten == assignments ? this : new Project(rewritten, input);
  }

  @Override
  public String describe() {
    return "Project " + assignments;
  }
}
