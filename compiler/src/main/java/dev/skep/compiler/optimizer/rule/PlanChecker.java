package dev.skep.compiler.optimizer.rule;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.BoundFunction;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Union;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each column is defined once and is in reach where it is used, that operands agree in
 * type, and that shared plans come before their readers.
 */
final class PlanChecker {
  private final String author;
  private final Set<Column> defined = new HashSet<>();

  /** The outputs of the shared plans so far; null when only one tree is at hand. */
  private final @Nullable Map<Integer, Set<Column>> shared;

  private PlanChecker(String author, @Nullable Map<Integer, Set<Column>> shared) {
    this.author = author;
    this.shared = shared;
  }

  static void check(QueryPlan plan, String author) {
    Map<Integer, Set<Column>> shared = new HashMap<>();
    PlanChecker checker = new PlanChecker(author, shared);
    for (SharedPlan each : plan.shared()) {
      shared.put(each.id(), checker.check(each.plan(), Set.of()));
    }
    for (Sink sink : plan.sinks()) {
      Set<Column> output = checker.check(sink.input(), Set.of());
      checker.require(output.containsAll(sink.columns()), "the sink lacks a column", sink.input());
    }
  }

  static void checkReplacement(Operator before, Operator after, String author) {
    PlanChecker checker = new PlanChecker(author, null);
    checker.require(
        checker.check(after, Set.of()).containsAll(before.output()), "a column was lost", after);
  }

  /** Checks a tree that may use some outer columns, and gives its output. */
  private Set<Column> check(Operator node, Set<Column> outer) {
    List<Set<Column>> inputs = node.children().stream().map(child -> check(child, outer)).toList();
    Set<Column> visible = new HashSet<>();
    inputs.forEach(visible::addAll);
    require(visible.containsAll(Columns.keys(node)), "a key is not an input column", node);
    for (Column column : Columns.defined(node)) {
      require(defined.add(column), column + " is defined twice", node);
    }
    visible.addAll(outer);
    node.expressions().forEach(expression -> check(expression, visible, node));
    checkShape(node, inputs);
    List<Column> output = node.output();
    Set<Column> distinct = new HashSet<>(output);
    require(distinct.size() == output.size(), "an output column is repeated", node);
    return distinct;
  }

  private void checkShape(Operator node, List<Set<Column>> inputs) {
    if (node instanceof Project project) {
      for (Assignment each : project.assignments()) {
        requireSameType(List.of(each.column(), each.value()), node);
      }
    } else if (node instanceof Union union) {
      for (int i = 0; i < inputs.size(); i++) {
        List<Column> sources = union.sources().get(i);
        require(inputs.get(i).containsAll(sources), "a source is in another branch", node);
        require(Column.types(sources).equals(Column.types(union.output())), "types differ", node);
      }
    } else if (node instanceof Aggregate aggregate) {
      for (List<?> seed : aggregate.seeds()) {
        require(seed.size() == aggregate.keys().size(), "a seed does not fit the keys", node);
      }
      require(!aggregate.keys().isEmpty() || !aggregate.seeds().isEmpty(), "no seed", node);
      aggregate.calls().forEach(call -> requireArguments(call.function(), call.arguments(), node));
    } else if (node instanceof SharedScan scan && shared != null) {
      Set<Column> source = shared.getOrDefault(scan.id(), null);
      require(source != null && source.containsAll(scan.sources()), "no such source", node);
    }
  }

  private void check(Expression expression, Set<Column> visible, Operator node) {
    Set<Column> inReach = visible;
    if (expression instanceof Column column) {
      require(visible.contains(column), column + " is out of reach", node);
    } else if (expression instanceof PlanSubquery subquery) {
      // One subquery may stand in several places.
      inReach = new PlanChecker(author, shared).check(subquery.plan(), visible);
      inReach.addAll(visible);
    } else if (expression instanceof Call call) {
      requireArguments(call.function(), call.arguments(), node);
    } else if (expression instanceof Case choice) {
      choice.branches().forEach(each -> requireSameType(List.of(each.result(), choice), node));
    } else if (!(expression instanceof Cast)) {
      requireSameType(expression.children(), node);
    }
    for (Expression child : expression.children()) {
      check(child, inReach, node);
    }
  }

  private void requireArguments(BoundFunction function, List<Expression> arguments, Operator node) {
    require(
        function.argumentTypes().equals(Column.types(arguments)),
        function.name() + " has arguments of other types",
        node);
  }

  private void requireSameType(List<Expression> operands, Operator node) {
    require(Set.copyOf(Column.types(operands)).size() <= 1, "operands differ in type", node);
  }

  private void require(boolean holds, String otherwise, Operator node) {
    if (!holds) {
      throw ErrorCode.INTERNAL.raise(
          "after " + author + ", " + otherwise + " in " + node.describe());
    }
  }
}
