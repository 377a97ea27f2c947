package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import java.util.List;

/**
 * UNION ALL.
 *
 * @param sources for each input, its column for each output column, of the same type
 */
public record Union(List<Column> output, List<Operator> children, List<List<Column>> sources)
    implements Operator {
  @Override
  public Operator withChildren(List<Operator> children) {
    return new Union(output, children, sources);
  }

  @Override
  public String describe() {
    return "Union " + output;
  }
}
