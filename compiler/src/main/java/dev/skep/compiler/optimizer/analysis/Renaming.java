package dev.skep.compiler.optimizer.analysis;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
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
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.plan.Union;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import dev.skep.semantic.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces columns by others, where they are defined and where they are used. */
public final class Renaming {
  private final Map<Column, Column> replacements = new HashMap<>();

  public void put(Column from, Column to) {
    replacements.put(from, to);
  }

  public boolean isEmpty() {
    return replacements.isEmpty();
  }

  public Column apply(Column column) {
    return replacements.getOrDefault(column, column);
  }

  public List<Column> apply(List<Column> columns) {
    return TreeNode.mapAll(columns, this::apply);
  }

  /** A subquery in the expression is copied. */
  public Expression apply(Expression expression) {
    if (expression instanceof Column column) {
      return apply(column);
    }
    Expression part =
        expression instanceof PlanSubquery subquery
            ? new PlanSubquery(subquery.kind(), copy(subquery.plan()), subquery.value())
            : expression;
    return part.mapChildren(this::apply);
  }

  /** A tree with a fresh column for each that it defines; this renaming maps the old to the new. */
  public Operator copy(Operator tree) {
    return copy(tree, Column::renewed);
  }

  /** As {@link #copy(Operator)}, with the new columns chosen in the order of their definitions. */
  public Operator copy(Operator tree, UnaryOperator<Column> renew) {
    return tree.transformUp(
        node -> {
          Columns.defined(node).forEach(column -> put(column, renew.apply(column)));
          return applyToNode(node);
        });
  }

  /** One operator, not its inputs. Columns that fall together are kept once where they must be. */
  public Operator applyToNode(Operator original) {
    Operator node = original.mapExpressions(this::apply);
    return switch (OperatorKind.of(node)) {
      case SCAN -> scan((Scan) node);
      case ROWS -> new Rows(apply(node.output()), ((Rows) node).rows());
      case SHARED_SCAN -> sharedScan((SharedScan) node);
      case JOIN -> join((Join) node);
      case UNION -> union((Union) node);
      case PROJECT -> project((Project) node);
      case AGGREGATE -> aggregate((Aggregate) node);
      case WINDOW -> window((Window) node);
      case EXPAND -> expand((Expand) node);
      case SORT -> sort((Sort) node);
      case TOP_N -> topN((TopN) node);
      case DISTRIBUTE -> distribute((Distribute) node);
      case GENERATE -> generate((Generate) node);
      case TRANSFORM -> transform((Transform) node);
      case FILTER, LIMIT -> node;
    };
  }

  private Scan scan(Scan scan) {
    return new Scan(scan.handle(), apply(scan.output()), scan.fields());
  }

  private SharedScan sharedScan(SharedScan scan) {
    return new SharedScan(scan.id(), apply(scan.output()), apply(scan.sources()));
  }

  private Join join(Join join) {
    return join.mark() == null
        ? join
        : new Join(join.kind(), join.left(), join.right(), join.condition(), apply(join.mark()));
  }

  private Union union(Union union) {
    return new Union(
        apply(union.output()), union.children(), TreeNode.mapAll(union.sources(), this::apply));
  }

  private Expand expand(Expand expand) {
    return new Expand(apply(expand.added()), expand.projections(), expand.input());
  }

  private Sort sort(Sort sort) {
    return new Sort(order(sort.keys()), sort.total(), sort.input());
  }

  private TopN topN(TopN top) {
    return new TopN(
        distinct(top.partitionBy()), order(top.keys()), top.count(), top.withTies(), top.input());
  }

  private Distribute distribute(Distribute distribute) {
    return new Distribute(apply(distribute.keys()), distribute.input());
  }

  private Generate generate(Generate call) {
    return new Generate(
        call.function(), call.arguments(), apply(call.generated()), call.outer(), call.input());
  }

  private Transform transform(Transform script) {
    return new Transform(
        script.command(),
        apply(script.arguments()),
        script.inputFormat(),
        apply(script.output()),
        script.outputFormat(),
        script.input());
  }

  private Project project(Project project) {
    Map<Column, Assignment> assignments = new LinkedHashMap<>();
    for (Assignment each : project.assignments()) {
      Column column = apply(each.column());
      assignments.putIfAbsent(column, new Assignment(column, each.value()));
    }
    return new Project(List.copyOf(assignments.values()), project.input());
  }

  private Aggregate aggregate(Aggregate aggregate) {
    List<Column> all = apply(aggregate.keys());
    List<Column> keys = all.stream().distinct().toList();
    List<List<@Nullable Object>> seeds = new ArrayList<>();
    for (List<@Nullable Object> seed : aggregate.seeds()) {
      List<@Nullable Object> kept = new ArrayList<>();
      keys.forEach(key -> kept.add(seed.get(all.indexOf(key))));
      seeds.add(kept);
    }
    List<AggregateCall> calls =
        aggregate.calls().stream()
            .map(call -> Aggregates.into(apply(call.column()), call))
            .toList();
    return new Aggregate(keys, calls, seeds, aggregate.input());
  }

  private Window window(Window window) {
    List<WindowCall> calls = new ArrayList<>();
    for (WindowCall call : window.calls()) {
      calls.add(
          new WindowCall(
              apply(call.column()),
              call.function(),
              call.arguments(),
              call.frame(),
              call.ignoreNulls()));
    }
    return new Window(
        distinct(window.partitionBy()), order(window.orderBy()), calls, window.input());
  }

  private List<Column> distinct(List<Column> columns) {
    return apply(columns).stream().distinct().toList();
  }

  private List<SortKey> order(List<SortKey> keys) {
    return keys.stream()
        .map(key -> new SortKey(apply(key.column()), key.ascending(), key.nullsFirst()))
        .toList();
  }
}
