package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Nulls;
import dev.skep.compiler.optimizer.analysis.RowBounds;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.plan.Union;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Works out what becomes of no rows. A seeded aggregate and a script still give some.
 *
 * <pre>
 * LeftJoin              Project(l, NULL for the right)
 *   l             =>      l
 *   Rows(none)
 * </pre>
 */
public final class PruneEmptyInputs implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (givesNothing(node)) {
      return Rows.empty(node.output());
    } else if (node.children().stream().noneMatch(RowBounds::isEmpty)) {
      return node;
    } else if (node instanceof Join join) {
      return join(join);
    } else if (node instanceof Union union) {
      return union(union);
    }
    boolean stillGivesRows =
        node instanceof Transform
            || (node instanceof Aggregate aggregate && !aggregate.seeds().isEmpty());
    return stillGivesRows ? node : Rows.empty(node.output());
  }

  private static boolean givesNothing(Operator node) {
    if (node instanceof Filter filter) {
      return Nulls.rejected(filter.condition(), Set.of()) && Trees.deterministic(filter);
    } else if (node instanceof Scan scan) {
      return scan.partitions() != null && scan.partitions().isEmpty();
    }
    return node instanceof Limit limit && limit.count() == 0;
  }

  private static Operator join(Join join) {
    if (!RowBounds.isEmpty(join.left()) && join.kind().keepsUnmatchedLeft()) {
      return join.mark() != null
          ? Project.extend(List.of(new Assignment(join.mark(), Literal.FALSE)), join.left())
          : Columns.padded(
              join.left(), join.kind().outputsRight() ? join.right().output() : List.of());
    } else if (!RowBounds.isEmpty(join.right()) && join.kind().keepsUnmatchedRight()) {
      return Columns.padded(join.right(), join.left().output());
    }
    return Rows.empty(join.output());
  }

  private static Operator union(Union union) {
    List<Operator> branches = new ArrayList<>();
    List<List<Column>> sources = new ArrayList<>();
    for (int i = 0; i < union.children().size(); i++) {
      if (!RowBounds.isEmpty(union.children().get(i))) {
        branches.add(union.children().get(i));
        sources.add(union.sources().get(i));
      }
    }
    return switch (branches.size()) {
      case 0 -> Rows.empty(union.output());
      case 1 -> Columns.renamed(union.output(), sources.get(0), branches.get(0));
      default -> new Union(union.output(), branches, sources);
    };
  }
}
