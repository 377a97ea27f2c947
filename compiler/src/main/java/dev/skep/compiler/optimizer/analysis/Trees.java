package dev.skep.compiler.optimizer.analysis;

import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.tree.TreeNode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The trees of a plan: one for each shared input and one for each sink. */
public final class Trees {
  private Trees() {}

  /** In an order in which each shared plan comes before its readers. */
  public static List<Operator> of(QueryPlan plan) {
    return Stream.concat(
            plan.shared().stream().map(SharedPlan::plan), plan.sinks().stream().map(Sink::input))
        .toList();
  }

  /** Rewrites each tree, in the order of {@link #of}. */
  public static QueryPlan map(QueryPlan plan, UnaryOperator<Operator> rewrite) {
    List<SharedPlan> shared =
        TreeNode.mapAll(plan.shared(), each -> withPlan(each, rewrite.apply(each.plan())));
    return with(plan, shared, mapSinks(plan, rewrite));
  }

  public static List<Sink> mapSinks(QueryPlan plan, UnaryOperator<Operator> rewrite) {
    return TreeNode.mapAll(
        plan.sinks(),
        sink -> {
          Operator input = rewrite.apply(sink.input());
          return input == sink.input() ? sink : sink.withInput(input);
        });
  }

  public static SharedPlan withPlan(SharedPlan shared, Operator plan) {
    return plan == shared.plan() ? shared : new SharedPlan(shared.id(), shared.name(), plan);
  }

  /** The plan itself if it consists of these very instances. */
  public static QueryPlan with(QueryPlan plan, List<SharedPlan> shared, List<Sink> sinks) {
    return same(plan.shared(), shared) && same(plan.sinks(), sinks)
        ? plan
        : new QueryPlan(List.copyOf(shared), sinks);
  }

  /** Whether the same input always gives the same rows. */
  public static boolean repeatable(Operator tree) {
    return !tree.anyMatch(
        node ->
            node instanceof Transform
                || node instanceof Limit
                || node instanceof TopN
                || !deterministic(node));
  }

  /** Whether one operator's own expressions are deterministic. */
  public static boolean deterministic(Operator node) {
    return node.expressions().stream().allMatch(Expression::deterministic);
  }

  public static int size(TreeNode<?> tree) {
    int size = 1;
    for (TreeNode<?> child : tree.children()) {
      size += size(child);
    }
    return size;
  }

  /** The declared cost of all the functions that an expression calls. */
  public static int callCost(Expression expression) {
    int cost = expression instanceof Call call ? call.function().traits().cost().weight() : 0;
    for (Expression child : expression.children()) {
      cost += callCost(child);
    }
    return cost;
  }

  private static boolean same(List<?> a, List<?> b) {
    return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> a.get(i) == b.get(i));
  }
}
