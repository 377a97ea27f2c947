package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a projection only gives a column another id, the first id is used from there on.
 *
 * <pre>
 * Filter(b > 1)             Filter(a > 1)
 *   Project(b = a)    =>      Project(a)
 *     input                     input
 * </pre>
 */
public final class InlineRenames implements PlanRule {
  @Override
  public QueryPlan apply(QueryPlan plan) {
    Renaming renaming = new Renaming();
    QueryPlan renamed = Trees.map(plan, tree -> tree.transformUp(node -> inline(node, renaming)));
    if (renaming.isEmpty()) {
      return plan;
    }
    List<Sink> sinks =
        renamed.sinks().stream()
            .map(sink -> new Sink(sink.target(), renaming.apply(sink.columns()), sink.input()))
            .toList();
    return new QueryPlan(renamed.shared(), sinks);
  }

  private static Operator inline(Operator node, Renaming renaming) {
    if (node instanceof Project project) {
      for (Assignment each : project.assignments()) {
        if (each.value() instanceof Column source && !each.isIdentity()) {
          renaming.put(each.column(), renaming.apply(source));
        }
      }
    }
    if (renaming.isEmpty() || node instanceof Scan || node instanceof Rows) {
      return node;
    }
    Operator renamed = renaming.applyToNode(node);
    return renamed instanceof SharedScan scan ? withoutRepeats(scan, renaming) : renamed;
  }

  private static SharedScan withoutRepeats(SharedScan scan, Renaming renaming) {
    Map<Column, Column> bySource = new LinkedHashMap<>();
    for (int i = 0; i < scan.output().size(); i++) {
      Column first = bySource.putIfAbsent(scan.sources().get(i), scan.output().get(i));
      if (first != null) {
        renaming.put(scan.output().get(i), first);
      }
    }
    return new SharedScan(
        scan.id(), List.copyOf(bySource.values()), List.copyOf(bySource.keySet()));
  }
}
