package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.RowBounds;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Union;
import dev.skep.semantic.plan.Window;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stops reading and computing the columns that nothing uses, and drops the operators that only add
 * such columns. Each column has one definition and its users lie above it, so one set of the
 * columns seen in use, filled on the way down, serves the whole plan.
 *
 * <pre>
 * Project(a)                         Project(a)
 *   Window(r = rank() by s)    =>      Scan(a)
 *     Scan(a, b, s)
 * </pre>
 */
public final class PruneColumns implements PlanRule {
  @Override
  public QueryPlan apply(QueryPlan plan) {
    Pass pass = new Pass();
    plan.sinks().forEach(sink -> pass.used.addAll(sink.columns()));
    List<Sink> sinks = Trees.mapSinks(plan, pass::prune);
    Deque<SharedPlan> shared = new ArrayDeque<>();
    for (int i = plan.shared().size() - 1; i >= 0; i--) {
      SharedPlan each = plan.shared().get(i);
      if (pass.read.contains(each.id())) {
        shared.addFirst(Trees.withPlan(each, pass.prune(each.plan())));
      }
    }
    return Trees.with(plan, List.copyOf(shared), sinks);
  }

  private static final class Pass {
    private final Set<Column> used = new HashSet<>();
    private final Set<Integer> read = new HashSet<>();

    Operator prune(Operator original) {
      Operator bypass = bypass(original);
      if (bypass != null) {
        return prune(bypass);
      }
      Operator node =
          Columns.defined(original).stream().allMatch(used::contains)
                  && !(original instanceof Project)
              ? original
              : trim(original);
      if (node instanceof SharedScan scan) {
        read.add(scan.id());
        used.addAll(scan.sources());
      }
      used.addAll(Columns.keys(node));
      used.addAll(Columns.inExpressions(node));
      return node.mapChildren(this::prune);
    }

    /** What can stand in for an operator none of whose own columns is used. */
    private @Nullable Operator bypass(Operator node) {
      if (node instanceof Join join) {
        boolean idle =
            join.mark() != null
                ? !used.contains(join.mark())
                : join.kind() == Join.Kind.LEFT
                    && noneUsed(join.right().output())
                    && RowBounds.matchesOnce(join);
        return idle ? join.left() : null;
      } else if (node instanceof Window window && noneUsed(Columns.defined(window))) {
        return window.input();
      }
      return node instanceof Aggregate aggregate
              && aggregate.keys().isEmpty()
              && noneUsed(node.output())
          ? Rows.single()
          : null;
    }

    private Operator trim(Operator node) {
      if (node instanceof Project project) {
        List<Assignment> kept = usedOf(project.output(), project.assignments());
        return kept.size() == project.assignments().size()
            ? node
            : new Project(kept, project.input());
      }
      List<Column> own = Columns.defined(node);
      List<Column> kept = usedOf(own, own);
      if (node instanceof Scan scan) {
        return new Scan(scan.handle(), kept, usedOf(own, scan.fields()));
      } else if (node instanceof SharedScan scan) {
        return new SharedScan(scan.id(), kept, usedOf(own, scan.sources()));
      } else if (node instanceof Rows rows) {
        return new Rows(kept, usedOfEach(own, rows.rows()));
      } else if (node instanceof Union union) {
        return new Union(kept, union.children(), usedOfEach(own, union.sources()));
      } else if (node instanceof Expand expand) {
        return new Expand(kept, usedOfEach(own, expand.projections()), expand.input());
      } else if (node instanceof Aggregate each) {
        return new Aggregate(each.keys(), usedOf(own, each.calls()), each.seeds(), each.input());
      } else if (node instanceof Window each) {
        return new Window(
            each.partitionBy(), each.orderBy(), usedOf(own, each.calls()), each.input());
      }
      return node;
    }

    private boolean noneUsed(List<Column> columns) {
      return columns.stream().noneMatch(used::contains);
    }

    /** The elements that stand where a used column does. */
    private <E extends @Nullable Object> List<E> usedOf(List<Column> columns, List<E> elements) {
      List<E> kept = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        if (used.contains(columns.get(i))) {
          kept.add(elements.get(i));
        }
      }
      return kept;
    }

    private <E extends @Nullable Object> List<List<E>> usedOfEach(
        List<Column> columns, List<List<E>> rows) {
      return rows.stream().map(row -> usedOf(columns, row)).toList();
    }
  }
}
