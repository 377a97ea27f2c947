package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import java.util.List;

/**
 * Keeps the first {@code count} rows of each partition. Without partition columns the output is in
 * order, as from a total {@link Sort}.
 *
 * @param withTies also keeps the rows that tie with the last one kept, as rank() does
 */
public record TopN(
    List<Column> partitionBy, List<SortKey> keys, long count, boolean withTies, Operator input)
    implements UnaryNode {
  @Override
  public TopN withInput(Operator input) {
    return new TopN(partitionBy, keys, count, withTies, input);
  }

  @Override
  public String describe() {
    return "Top "
        + count
        + (withTies ? " with ties " : " ")
        + keys
        + (partitionBy.isEmpty() ? "" : " per " + partitionBy);
  }
}
