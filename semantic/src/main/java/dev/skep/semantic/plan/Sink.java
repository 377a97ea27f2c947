package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import java.util.List;

/** One destination of a statement, with the columns of {@code input} that it takes, in order. */
public record Sink(Target target, List<Column> columns, Operator input) {
  public Sink withInput(Operator input) {
    return new Sink(target, columns, input);
  }
}
