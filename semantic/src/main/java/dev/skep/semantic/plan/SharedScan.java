package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import java.util.List;

/**
 * Reads a {@link SharedPlan} under fresh column ids.
 *
 * @param sources for each output column, the shared plan's column that it holds
 */
public record SharedScan(int id, List<Column> output, List<Column> sources) implements Operator {
  @Override
  public List<Operator> children() {
    return List.of();
  }

  @Override
  public Operator withChildren(List<Operator> children) {
    return this;
  }

  @Override
  public String describe() {
    return "SharedScan " + id + " " + output;
  }
}
