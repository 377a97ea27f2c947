package dev.skep.compiler.optimizer.subquery;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.analysis.Sharing;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows for which subqueries are evaluated. Each {@link #join} adds one subquery to them. */
final class OuterRows {
  private final Sharing sharing;
  private Operator plan;

  OuterRows(Operator plan, Sharing sharing) {
    this.plan = plan;
    this.sharing = sharing;
  }

  Operator plan() {
    return plan;
  }

  boolean isUsedBy(Operator subquery) {
    return !Collections.disjoint(Columns.output(plan), Columns.free(subquery));
  }

  /** Adds a column to the rows. */
  Column compute(Expression value) {
    Assignment assignment = Assignment.fresh("key", value);
    plan = Project.extend(List.of(assignment), plan);
    return assignment.column();
  }

  /** Joins each row to the rows that the subquery gives for it. */
  void join(Join.Kind kind, Operator subquery, @Nullable Column mark) {
    List<Expression> condition = new ArrayList<>();
    Operator right = subquery;
    if (isUsedBy(right)) {
      right = lift(right.transformUp(OuterRows::factorConditions), Columns.output(plan), condition);
    }
    if (isUsedBy(right)) {
      right = computeKeysOutside(right);
      TaggedPlan tagged = new DependentJoin(this).pushInto(right);
      right = tagged.plan();
      tagged.tags().keySet().forEach(column -> condition.add(tagged.matches(column, column)));
    }
    plan = new Join(kind, plan, right, Expressions.and(condition), mark);
  }

  /** The different values that some of the columns take. */
  TaggedPlan domain(Set<Column> columns) {
    plan = sharing.reusable("outer rows", plan);
    Renaming renaming = new Renaming();
    Operator copy = renaming.copy(plan);
    Map<Column, TaggedPlan.Tag> tags = new LinkedHashMap<>();
    columns.forEach(column -> tags.put(column, new TaggedPlan.Tag(renaming.apply(column), true)));
    return new TaggedPlan(
        new Aggregate(renaming.apply(List.copyOf(columns)), List.of(), copy), tags);
  }

  /** Takes out the correlated conditions that can just as well be tested by the join. */
  private static Operator lift(Operator node, Set<Column> outer, List<Expression> lifted) {
    if (!Trees.deterministic(node)) {
      return node;
    }
    Predicate<Expression> correlated = term -> !Collections.disjoint(outer, term.columns());
    if (node instanceof Filter filter) {
      Operator input = lift(filter.input(), outer, lifted);
      Conjuncts terms = Conjuncts.split(filter.condition(), correlated);
      lifted.addAll(terms.chosen());
      return terms.filterByRest(input);
    } else if (node instanceof Project project
        && project.expressions().stream().noneMatch(correlated)) {
      return DependentJoin.widened(project, lift(project.input(), outer, lifted));
    } else if (node instanceof Join join && !join.kind().keepsUnmatchedRight()) {
      Operator left = lift(join.left(), outer, lifted);
      if (join.kind() != Join.Kind.INNER) {
        return join.withChildren(List.of(left, join.right()));
      }
      Operator right = lift(join.right(), outer, lifted);
      Conjuncts terms = Conjuncts.split(join.condition(), correlated);
      lifted.addAll(terms.chosen());
      return new Join(Join.Kind.INNER, left, right, Expressions.and(terms.rest()));
    }
    return node;
  }

  /** An equality in every branch of an OR can then stand in for the outer column. */
  private static Operator factorConditions(Operator node) {
    return node instanceof Filter
        ? node.mapExpressions(condition -> condition.transformUp(Conditions::factored))
        : node;
  }

  /** Turns {@code inner = f(outer)} into an equality with a new outer column. */
  private Operator computeKeysOutside(Operator subquery) {
    Set<Column> outer = Columns.output(plan);
    UnaryOperator<Expression> operand =
        value ->
            !(value instanceof Column)
                    && !value.columns().isEmpty()
                    && outer.containsAll(value.columns())
                    && value.deterministic()
                ? compute(value)
                : value;
    UnaryOperator<Expression> term =
        each ->
            each instanceof Comparison test && test.kind() == Comparison.Kind.EQUAL
                ? each.mapChildren(operand)
                : each;
    return subquery.transformUp(
        node ->
            node instanceof Filter filter
                ? new Filter(
                    Expressions.and(
                        TreeNode.mapAll(Expressions.conjuncts(filter.condition()), term)),
                    filter.input())
                : node);
  }
}
