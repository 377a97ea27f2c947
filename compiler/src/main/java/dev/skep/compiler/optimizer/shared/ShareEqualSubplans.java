package dev.skep.compiler.optimizer.shared;

import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.analysis.Sharing;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.SharedScan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Computes an aggregate that is written several times, or is in a view read twice, only once.
 *
 * <pre>
 * Join                                   c: Aggregate(k; sum(x)) over t
 *   Aggregate(k; sum(x)) over t    =>    Join
 *   Aggregate(k; sum(x)) over t            SharedScan(c)
 *                                          SharedScan(c)
 * </pre>
 */
public final class ShareEqualSubplans implements PlanRule {
  private final TableFiles files;

  public ShareEqualSubplans(TableFiles files) {
    this.files = files;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    Map<List<Object>, List<Operator>> alike = new HashMap<>();
    for (Operator tree : Trees.of(plan)) {
      tree.forEach(
          node -> {
            if (node instanceof Aggregate aggregate) {
              alike.computeIfAbsent(outline(aggregate), key -> new ArrayList<>()).add(node);
            }
          });
    }
    IdentityHashMap<Operator, List<Operator>> twins = new IdentityHashMap<>();
    SharingCost cost = new SharingCost(files, plan);
    for (List<Operator> candidates : alike.values()) {
      for (List<Operator> equal : equalAmong(candidates)) {
        if (equal.size() > 1
            && Trees.repeatable(equal.get(0))
            && cost.paysOff(equal.get(0), equal.size())) {
          equal.forEach(each -> twins.put(each, equal));
        }
      }
    }
    if (twins.isEmpty()) {
      return plan;
    }
    IdentityHashMap<List<Operator>, SharedScan> firstReaders = new IdentityHashMap<>();
    return Sharing.rewrite(
        plan,
        (tree, sharing) ->
            tree.transformDown(
                node -> {
                  List<Operator> equal = twins.get(node);
                  if (equal == null) {
                    return node;
                  }
                  SharedScan first =
                      firstReaders.computeIfAbsent(equal, key -> sharing.share("repeated", node));
                  return new SharedScan(first.id(), node.output(), first.sources());
                }));
  }

  /** Quick to compute, and the same for equal trees. */
  private static List<Object> outline(Aggregate aggregate) {
    List<Object> outline = new ArrayList<>(Column.types(aggregate.output()));
    aggregate.forEach(
        node -> outline.add(node instanceof Scan scan ? scan.table().name() : node.getClass()));
    return outline;
  }

  private static Collection<List<Operator>> equalAmong(List<Operator> trees) {
    if (trees.size() == 1) {
      return List.of();
    }
    Map<Operator, List<Operator>> groups = new HashMap<>();
    for (Operator tree : trees) {
      AtomicLong next = new AtomicLong();
      Operator canonical =
          new Renaming()
              .copy(tree, column -> new Column(next.decrementAndGet(), "", column.type()));
      groups.computeIfAbsent(canonical, key -> new ArrayList<>()).add(tree);
    }
    return groups.values();
  }
}
