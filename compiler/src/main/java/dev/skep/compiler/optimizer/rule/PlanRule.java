package dev.skep.compiler.optimizer.rule;

import dev.skep.semantic.plan.QueryPlan;

/** A rule that makes one pass over the whole plan. */
public non-sealed interface PlanRule extends Rule {
  QueryPlan apply(QueryPlan plan);
}
