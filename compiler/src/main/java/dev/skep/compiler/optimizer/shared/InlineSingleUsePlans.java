package dev.skep.compiler.optimizer.shared;

import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.semantic.plan.QueryPlan;

/**
 * A shared plan with one reader takes that reader's place, and one with none is dropped.
 *
 * <pre>
 * c: plan                  Filter
 * Filter             =>      plan
 *   SharedScan(c)
 * </pre>
 */
public final class InlineSingleUsePlans implements PlanRule {
  @Override
  public QueryPlan apply(QueryPlan plan) {
    return Readers.inline(plan, (shared, readers) -> readers == 1);
  }
}
