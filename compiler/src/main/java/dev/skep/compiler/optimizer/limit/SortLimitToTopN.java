package dev.skep.compiler.optimizer.limit;

import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.TopN;
import java.util.List;

/**
 * A sort under a limit need hold only the rows that it may give.
 *
 * <pre>
 * Limit(3)           TopN(3, b)
 *   Sort(b)    =>      input
 *     input
 * </pre>
 */
public final class SortLimitToTopN implements NodeRule {
  /** Beyond this, sorting is no slower. */
  static final long MOST_ROWS = 100_000;

  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Limit limit && limit.input() instanceof Sort sort)
        || limit.count() > MOST_ROWS - limit.offset()) {
      return node;
    }
    TopN top =
        new TopN(List.of(), sort.keys(), limit.offset() + limit.count(), false, sort.input());
    return limit.offset() == 0 ? top : limit.withInput(top);
  }
}
