package dev.skep.compiler.codegen;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;

/** A physical operator: one link in the chain that a task pushes its rows through. */
public sealed interface PipelineOperator permits StreamingOperator, GroupOperator, BatchOperator {
  /** The input columns that it takes to give these output columns, in a fixed order. */
  Set<Column> needs(Set<Column> output);

  /** One line for EXPLAIN. */
  String describe();

  /** The columns of {@code output} that are not defined here, and those that expressions use. */
  static Set<Column> passedAndUsed(
      Set<Column> output, Collection<Column> defined, Collection<? extends Expression> used) {
    Set<Column> needed = new LinkedHashSet<>(output);
    defined.forEach(needed::remove);
    used.forEach(expression -> needed.addAll(expression.columns()));
    return needed;
  }
}
