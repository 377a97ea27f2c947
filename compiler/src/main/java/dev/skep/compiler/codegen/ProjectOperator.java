package dev.skep.compiler.codegen;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Assignment;
import java.util.List;
import java.util.Set;

/** Adds columns to the row. Those that nothing needs are not computed, and others just lapse. */
public record ProjectOperator(List<Assignment> assignments) implements StreamingOperator {
  @Override
  public void consume(Row row, Runnable downstream) {
    for (Assignment assignment : assignments) {
      if (row.needs(assignment.column())) {
        row.define(assignment.column(), assignment.value());
      }
    }
    downstream.run();
  }

  @Override
  public Set<Column> needs(Set<Column> output) {
    List<Assignment> needed =
        assignments.stream().filter(assignment -> output.contains(assignment.column())).toList();
    return PipelineOperator.passedAndUsed(
        output,
        needed.stream().map(Assignment::column).toList(),
        needed.stream().map(Assignment::value).toList());
  }

  @Override
  public boolean observesRows() {
    return !assignments.stream().allMatch(assignment -> assignment.value().deterministic());
  }

  @Override
  public String describe() {
    return "Project " + assignments;
  }
}
