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
import dev.skep.semantic.plan.OperatorKind;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Transform;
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
import java.util.stream.Stream;

/** Which columns operators define and use. */
public final class Columns {
  private Columns() {}

  public static Set<Column> output(Operator node) {
    return new HashSet<>(node.output());
  }

  /** The columns that come into being at this operator. */
  public static List<Column> defined(Operator node) {
    return switch (OperatorKind.of(node)) {
      case PROJECT ->
          ((Project) node)
              .assignments().stream()
                  .filter(each -> !each.isIdentity())
                  .map(Assignment::column)
                  .toList();
      case AGGREGATE -> ((Aggregate) node).calls().stream().map(AggregateCall::column).toList();
      case WINDOW -> ((Window) node).calls().stream().map(WindowCall::column).toList();
      case EXPAND -> ((Expand) node).added();
      case GENERATE -> ((Generate) node).generated();
      case JOIN -> Stream.ofNullable(((Join) node).mark()).toList();
      case SCAN, ROWS, SHARED_SCAN, UNION, TRANSFORM -> node.output();
      case FILTER, SORT, TOP_N, LIMIT, DISTRIBUTE -> List.of();
    };
  }

  /** The input columns that an operator names outside its expressions. */
  public static List<Column> keys(Operator node) {
    return switch (OperatorKind.of(node)) {
      case AGGREGATE -> ((Aggregate) node).keys();
      case WINDOW -> keys(((Window) node).partitionBy(), ((Window) node).orderBy());
      case TOP_N -> keys(((TopN) node).partitionBy(), ((TopN) node).keys());
      case SORT -> keys(List.of(), ((Sort) node).keys());
      case DISTRIBUTE -> ((Distribute) node).keys();
      case TRANSFORM -> ((Transform) node).arguments();
      case UNION -> ((Union) node).sources().stream().flatMap(List::stream).toList();
      case SCAN, ROWS, SHARED_SCAN, JOIN, FILTER, PROJECT, EXPAND, LIMIT, GENERATE -> List.of();
    };
  }

  private static List<Column> keys(List<Column> partitionBy, List<SortKey> order) {
    return Operator.concat(partitionBy, order.stream().map(SortKey::column).toList());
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
}
