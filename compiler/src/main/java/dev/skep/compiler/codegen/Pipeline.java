package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.RuntimeFilter;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Operator;
import java.util.List;

/**
 * A chain of operators over batches of the {@code input} columns.
 *
 * @param filters joins' filters, applied before the first operator
 */
public record Pipeline(
    List<Column> input, List<RuntimeFilter> filters, List<PipelineOperator> operators) {
  public static Pipeline of(List<Column> input) {
    return new Pipeline(input, List.of(), List.of());
  }

  public Pipeline then(PipelineOperator operator) {
    return new Pipeline(input, filters, Operator.concat(operators, List.of(operator)));
  }
}
