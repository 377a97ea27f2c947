package dev.skep.compiler.optimizer.shared;

import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Sink;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives each reader its own copy of a shared plan that costs less to compute again than to keep.
 * The source of a multi-insert is still read only once.
 *
 * <pre>
 * c: Scan(t)               Join
 * Join               =>      Scan(t)
 *   SharedScan(c)            Scan(t)
 *   SharedScan(c)
 * </pre>
 */
public final class InlineCheapPlans implements PlanRule {
  /** Plans that each read the one before twice would otherwise double at every step. */
  private static final int MOST_COPIED_OPERATORS = 400;

  private final TableFiles files;

  public InlineCheapPlans(TableFiles files) {
    this.files = files;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    Map<Integer, Integer> sinksReading = new HashMap<>();
    for (Sink sink : plan.sinks()) {
      Map<Integer, Integer> read = new HashMap<>();
      Readers.count(sink.input(), read);
      read.keySet().forEach(id -> sinksReading.merge(id, 1, Integer::sum));
    }
    SharingCost cost = new SharingCost(files, plan);
    return Readers.inline(
        plan,
        (shared, readers) ->
            sinksReading.getOrDefault(shared.id(), 0) <= 1
                && Trees.repeatable(shared.plan())
                && Trees.size(shared.plan()) * readers <= MOST_COPIED_OPERATORS
                && !cost.paysOff(shared.plan(), readers));
  }
}
