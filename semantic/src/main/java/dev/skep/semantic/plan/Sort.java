package dev.skep.semantic.plan;

import java.util.List;

/**
 * ORDER BY if {@code total}, and otherwise SORT BY, which orders each task's rows. The order lasts
 * through the projections, filters, limits, table functions and scripts right above.
 */
public record Sort(List<SortKey> keys, boolean total, Operator input) implements UnaryNode {
  @Override
  public Sort withInput(Operator input) {
    return new Sort(keys, total, input);
  }

  @Override
  public String describe() {
    return (total ? "Sort " : "SortEachTask ") + keys;
  }
}
