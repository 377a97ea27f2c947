package dev.skep.compiler.codegen;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import java.util.List;
import java.util.Set;

/** Passes on the rows for which a condition is true. */
public record FilterOperator(Expression condition) implements StreamingOperator {
  @Override
  public void consume(Row row, Runnable downstream) {
    row.code().when(row.code().declare(boolean.class, "passes", row.test(condition)), downstream);
  }

  @Override
  public Set<Column> needs(Set<Column> output) {
    return PipelineOperator.passedAndUsed(output, List.of(), List.of(condition));
  }

  @Override
  public boolean observesRows() {
    return !condition.deterministic();
  }

  @Override
  public String describe() {
    return "Filter " + condition;
  }
}
