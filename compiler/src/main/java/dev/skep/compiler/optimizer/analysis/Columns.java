package dev.skep.compiler.optimizer.analysis;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Distribute;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.plan.UnaryNode;
import dev.skep.semantic.plan.Union;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Which columns operators define and use. */
public final class Columns {
  private Columns() {}

  public static Set<Column> output(Operator node) {
    return new HashSet<>(node.output());
  }

  /** The columns that come into being at this operator. */
  public static List<Column> defined(Operator node) {
    if (node instanceof Project project) {
      return project.assignments().stream()
          .filter(each -> !each.isIdentity())
          .map(Assignment::column)
          .toList();
    } else if (node instanceof Aggregate aggregate) {
      return aggregate.calls().stream().map(AggregateCall::column).toList();
    } else if (node instanceof Window window) {
      return window.calls().stream().map(WindowCall::column).toList();
    } else if (node instanceof Expand expand) {
      return expand.added();
    } else if (node instanceof Generate generate) {
      return generate.generated();
    } else if (node instanceof Join join) {
      return join.mark() == null ? List.of() : List.of(join.mark());
    }
    return node instanceof UnaryNode && !(node instanceof Transform) ? List.of() : node.output();
  }

  /** The input columns that an operator names outside its expressions. */
  public static List<Column> keys(Operator node) {
    if (node instanceof Aggregate aggregate) {
      return aggregate.keys();
    } else if (node instanceof Window window) {
      return Operator.concat(window.partitionBy(), of(window.orderBy()));
    } else if (node instanceof TopN top) {
      return Operator.concat(top.partitionBy(), of(top.keys()));
    } else if (node instanceof Sort sort) {
      return of(sort.keys());
    } else if (node instanceof Distribute distribute) {
      return distribute.keys();
    } else if (node instanceof Transform transform) {
      return transform.arguments();
    } else if (node instanceof Union union) {
      return union.sources().stream().flatMap(List::stream).toList();
    }
    return List.of();
  }

  /** The columns that this operator's own expressions use. */
  public static Set<Column> inExpressions(Operator node) {
    Set<Column> used = new LinkedHashSet<>();
    node.expressions().forEach(expression -> used.addAll(free(expression)));
    return used;
  }

  /** The columns of the queries around a tree that it uses. */
  public static Set<Column> free(Operator tree) {
    Set<Column> used = new LinkedHashSet<>();
    Set<Column> defined = new HashSet<>();
    tree.forEach(
        node -> {
          used.addAll(inExpressions(node));
          defined.addAll(defined(node));
        });
    used.removeAll(defined);
    return used;
  }

  /** The columns that an expression needs from outside, also for its subqueries. */
  public static Set<Column> free(Expression expression) {
    Set<Column> used = expression.columns();
    expression.forEach(
        part -> {
          if (part instanceof PlanSubquery subquery) {
            used.addAll(free(subquery.plan()));
            subquery.plan().output().forEach(used::remove);
          }
        });
    return used;
  }

  /** The input with each of some columns added as NULL. */
  public static Operator padded(Operator input, List<Column> nulls) {
    return Project.extend(
        nulls.stream().map(each -> new Assignment(each, Literal.nullOf(each.type()))).toList(),
        input);
  }

  /** Gives the values of {@code sources} under other columns. */
  public static Project renamed(List<Column> output, List<Column> sources, Operator input) {
    return new Project(
        IntStream.range(0, output.size())
            .mapToObj(i -> new Assignment(output.get(i), sources.get(i)))
            .toList(),
        input);
  }

  public static <V> Map<Column, V> zip(List<Column> columns, List<? extends V> values) {
    Map<Column, V> pairs = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      pairs.put(columns.get(i), values.get(i));
    }
    return pairs;
  }

  /** What a projection computes, without the columns that it passes on. */
  public static Map<Column, Expression> computed(Project project) {
    Map<Column, Expression> values = new HashMap<>();
    for (Assignment each : project.assignments()) {
      if (!each.isIdentity()) {
        values.put(each.column(), each.value());
      }
    }
    return values;
  }

  private static List<Column> of(List<SortKey> keys) {
    return keys.stream().map(SortKey::column).toList();
  }
}
