package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Distribute;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Window;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Wherever rows are held or shuffled, a projection first drops the columns that have served their
 * purpose, such as those of a filter or of an earlier join's keys.
 *
 * <pre>
 * Join(l.k = r.k)            Join(l.k = r.k)
 *   l                  =>      l
 *   Filter(r.s = 1)            Project(r.k)
 *     r                          Filter(r.s = 1)
 *                                  r
 * </pre>
 */
public final class NarrowInputs implements PlanRule {
  @Override
  public QueryPlan apply(QueryPlan plan) {
    Set<Column> used = new HashSet<>();
    plan.sinks().forEach(sink -> used.addAll(sink.columns()));
    List<Sink> sinks = Trees.mapSinks(plan, tree -> visit(tree, used));
    Deque<SharedPlan> shared = new ArrayDeque<>();
    for (int i = plan.shared().size() - 1; i >= 0; i--) {
      SharedPlan each = plan.shared().get(i);
      shared.addFirst(Trees.withPlan(each, narrow(each.plan(), used)));
    }
    return Trees.with(plan, List.copyOf(shared), sinks);
  }

  /** {@code used} holds the columns that the operators above use. */
  private static Operator visit(Operator node, Set<Column> used) {
    if (node instanceof SharedScan scan) {
      used.addAll(scan.sources());
    }
    used.addAll(Columns.keys(node));
    used.addAll(Columns.inExpressions(node));
    boolean holdsRows =
        node instanceof Join
            || node instanceof Sort
            || node instanceof TopN
            || node instanceof Window
            || node instanceof Distribute
            || node instanceof Limit;
    return node.mapChildren(input -> holdsRows ? narrow(input, used) : visit(input, used));
  }

  private static Operator narrow(Operator input, Set<Column> used) {
    List<Column> needed = input.output().stream().filter(used::contains).toList();
    if (input instanceof Project project) {
      List<Assignment> kept =
          project.assignments().stream().filter(each -> used.contains(each.column())).toList();
      return visit(
          kept.size() == project.assignments().size() ? input : new Project(kept, project.input()),
          used);
    }
    Operator visited = visit(input, used);
    return visited.output().size() == needed.size() ? visited : Project.of(needed, visited);
  }
}
