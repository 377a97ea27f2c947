package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import java.util.List;

/** DISTRIBUTE BY: rows with equal keys go to one task. */
public record Distribute(List<Column> keys, Operator input) implements UnaryNode {
  @Override
  public Distribute withInput(Operator input) {
    return new Distribute(keys, input);
  }

  @Override
  public String describe() {
    return "Distribute by " + keys;
  }
}
