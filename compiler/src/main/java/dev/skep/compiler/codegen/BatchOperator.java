package dev.skep.compiler.codegen;

import dev.skep.exec.task.Step;
import dev.skep.semantic.expression.Column;
import java.util.List;
import java.util.Set;

/** An operator that is compiled by javac and takes whole batches, such as a sort. */
public non-sealed interface BatchOperator extends PipelineOperator {
  /** The columns of the batches that it takes; any order will do unless this is overridden. */
  default List<Column> input(Set<Column> needed) {
    return List.copyOf(needed);
  }

  default List<Column> output(List<Column> input) {
    return input;
  }

  Step step(List<Column> input, Step next);
}
