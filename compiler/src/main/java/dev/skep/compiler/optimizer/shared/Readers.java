package dev.skep.compiler.optimizer.shared;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** The readers of shared plans, and how they are replaced. */
final class Readers {
  private Readers() {}

  /** By shared plan, how often it is read, not counting the readers that nothing reads. */
  static Map<Integer, Integer> count(QueryPlan plan) {
    Map<Integer, Integer> counts = new HashMap<>();
    plan.sinks().forEach(sink -> count(sink.input(), counts));
    for (int i = plan.shared().size() - 1; i >= 0; i--) {
      if (counts.containsKey(plan.shared().get(i).id())) {
        count(plan.shared().get(i).plan(), counts);
      }
    }
    return counts;
  }

  static void count(Operator tree, Map<Integer, Integer> counts) {
    tree.forEach(
        node -> {
          if (node instanceof SharedScan scan) {
            counts.merge(scan.id(), 1, Integer::sum);
          }
        });
  }

  /**
   * Puts the chosen shared plans in place of their readers. The test sees each plan with the
   * earlier ones inlined, and the number of its readers.
   */
  static QueryPlan inline(QueryPlan plan, BiPredicate<SharedPlan, Integer> chosen) {
    if (plan.shared().isEmpty()) {
      return plan;
    }
    Map<Integer, Integer> counts = count(plan);
    Map<Integer, Operator> inlined = new HashMap<>();
    UnaryOperator<Operator> replace =
        node -> {
          if (!(node instanceof SharedScan scan) || !inlined.containsKey(scan.id())) {
            return node;
          }
          Operator source = Objects.requireNonNull(inlined.get(scan.id()));
          Renaming renaming = new Renaming();
          Operator own = counts.getOrDefault(scan.id(), 0) == 1 ? source : renaming.copy(source);
          return Columns.renamed(scan.output(), renaming.apply(scan.sources()), own);
        };
    List<SharedPlan> kept = new ArrayList<>();
    for (SharedPlan original : plan.shared()) {
      Integer readers = counts.get(original.id());
      if (readers != null) {
        SharedPlan each = Trees.withPlan(original, original.plan().transformUp(replace));
        if (chosen.test(each, readers)) {
          inlined.put(each.id(), each.plan());
        } else {
          kept.add(each);
        }
      }
    }
    return Trees.with(plan, kept, Trees.mapSinks(plan, tree -> tree.transformUp(replace)));
  }
}
