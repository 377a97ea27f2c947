package dev.skep.compiler.optimizer.join;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.statistics.ColumnEstimate;
import dev.skep.compiler.statistics.Estimate;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.KeyMatch;
import dev.skep.compiler.statistics.Selectivity;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.JoinKeys;
import dev.skep.semantic.plan.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Which sets of a cluster's inputs can be joined, how large the result is, and its operators. */
final class JoinGraph {
  /**
   * A condition that is no equality of two inputs' columns.
   *
   * @param operands for an equality, the inputs that each operand uses
   */
  private record Term(Expression condition, long inputs, double share, List<Long> operands) {
    boolean isFirstTestedIn(long left, long right) {
      return (inputs & ~(left | right)) == 0 && (inputs & ~left) != 0 && (inputs & ~right) != 0;
    }

    boolean isKeyOf(long left, long right) {
      return !operands.isEmpty()
          && ((operands.get(0) & left) == 0 || (operands.get(0) & right) == 0)
          && ((operands.get(1) & left) == 0 || (operands.get(1) & right) == 0);
    }
  }

  /** How an attached input is joined: to which inputs, with what change in their rows. */
  private record Attachment(Join join, long needs, double growth, boolean hashed) {}

  private final List<JoinCluster.Input> inputs;
  private final Map<Column, Integer> owners = new HashMap<>();
  private final Map<Long, Attachment> attachments = new HashMap<>();
  private final List<Term> terms = new ArrayList<>();
  private final List<JoinTree> leaves = new ArrayList<>();
  private final EqualColumns equal;
  private long attached;

  JoinGraph(JoinCluster cluster, Estimator estimator) {
    inputs = cluster.inputs();
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    double mostRows = 1;
    for (int i = 0; i < inputs.size(); i++) {
      Estimate estimate = estimator.estimate(inputs.get(i).plan());
      for (Column column : inputs.get(i).plan().output()) {
        owners.put(column, i);
        columns.put(column, estimate.of(column));
      }
      mostRows = Math.max(mostRows, estimate.rows());
      Join join = inputs.get(i).attachment();
      if (join != null) {
        attach(i, join, estimator.rows(join) / estimator.rows(join.left()));
      }
    }
    Estimate all = new Estimate(mostRows, columns);
    List<Comparison> equalities = new ArrayList<>();
    for (Expression condition : cluster.conditions()) {
      long used = inputsOf(condition);
      if (Long.bitCount(used) == 2
          && (used & attached) == 0
          && !Conditions.equalities(condition).isEmpty()) {
        equalities.add((Comparison) condition);
      } else {
        addTerm(condition, all);
      }
    }
    equal = new EqualColumns(equalities, owners, all);
    equal.withinInputs().forEach(condition -> addTerm(condition, all));
    for (int i = 0; i < inputs.size(); i++) {
      Operator plan = inputs.get(i).plan();
      leaves.add(
          new JoinTree(1L << i, estimator.rows(plan), all.width(plan.output()), 0, List.of()));
    }
  }

  List<JoinTree> leaves() {
    return leaves;
  }

  /** Whether this is one attached input, which can only be the right side of its own join. */
  boolean isAttachment(JoinTree tree) {
    return (tree.inputs() & ~attached) == 0;
  }

  /** Whether two sets can be joined, and some condition relates them. */
  boolean connected(JoinTree left, JoinTree right) {
    if (isAttachment(left)) {
      return !isAttachment(right) && connected(right, left);
    } else if (isAttachment(right)) {
      return (attachment(right).needs & ~left.inputs()) == 0;
    } else if (equal.connect(left.inputs(), right.inputs())) {
      return true;
    }
    for (Term term : terms) {
      if (term.isFirstTestedIn(left.inputs(), right.inputs())) {
        return true;
      }
    }
    return false;
  }

  /** The rows of the join of two sets. */
  double rows(JoinTree left, JoinTree right) {
    if (isAttachment(left)) {
      return rows(right, left);
    }
    double rows = left.rows();
    if (isAttachment(right)) {
      rows *= attachment(right).growth;
    } else {
      List<KeyMatch> matches = new ArrayList<>();
      equal.keys(left.inputs(), right.inputs()).forEach(key -> matches.add(key.match()));
      rows *= right.rows() / KeyMatch.odds(matches);
    }
    for (Term term : termsOf(left, right)) {
      rows *= term.share;
    }
    return Math.max(1, rows);
  }

  JoinTree join(JoinTree left, JoinTree right, double rows) {
    if (isAttachment(left) || (!isAttachment(right) && left.rows() < right.rows())) {
      return join(right, left, rows);
    }
    boolean hashed =
        isAttachment(right)
            ? attachment(right).hashed
            : equal.connect(left.inputs(), right.inputs())
                || termsOf(left, right).stream()
                    .anyMatch(term -> term.isKeyOf(left.inputs(), right.inputs()));
    return JoinTree.join(left, right, rows, hashed);
  }

  /** The operators of a tree, over the rewritten inputs. */
  Operator build(JoinTree tree, UnaryOperator<Operator> rewrite) {
    if (tree.sides().isEmpty()) {
      Operator input = rewrite.apply(inputs.get(Long.numberOfTrailingZeros(tree.inputs())).plan());
      Stream<Term> own = terms.stream().filter(term -> term.inputs == tree.inputs());
      return isAttachment(tree) ? input : Filter.of(conditionOf(own.toList()), input);
    }
    JoinTree left = tree.sides().get(0);
    JoinTree right = tree.sides().get(1);
    List<Operator> sides = List.of(build(left, rewrite), build(right, rewrite));
    Expression others = conditionOf(termsOf(left, right));
    if (isAttachment(right)) {
      return Filter.of(others, attachment(right).join.withChildren(sides));
    }
    List<Expression> condition = new ArrayList<>();
    for (EqualColumns.Key key : equal.keys(left.inputs(), right.inputs())) {
      condition.add(Comparison.equal(key.left(), key.right()));
    }
    condition.add(others);
    return new Join(Join.Kind.INNER, sides.get(0), sides.get(1), Expressions.and(condition));
  }

  /** The terms that this join is the first to test. Those on an attachment wait for its join. */
  private List<Term> termsOf(JoinTree left, JoinTree right) {
    List<Term> tested = new ArrayList<>();
    for (Term term : terms) {
      if (term.isFirstTestedIn(left.inputs(), right.inputs())
          || (term.inputs == right.inputs() && isAttachment(right))) {
        tested.add(term);
      }
    }
    return tested;
  }

  private void attach(int index, Join join, double growth) {
    long own = 1L << index;
    attached |= own;
    if (join.mark() != null) {
      owners.put(join.mark(), index);
    }
    long needs = inputsOf(join.condition()) & ~own;
    boolean hashed = !JoinKeys.of(join).equalities().isEmpty();
    attachments.put(
        own,
        new Attachment(
            join, needs != 0 ? needs : 1L << inputs.get(index).anchor(), growth, hashed));
  }

  private void addTerm(Expression condition, Estimate all) {
    List<Long> operands =
        JoinKeys.isEquality(condition)
            ? condition.children().stream().map(this::inputsOf).toList()
            : List.of();
    long used = inputsOf(condition);
    terms.add(new Term(condition, used != 0 ? used : 1, Selectivity.of(condition, all), operands));
  }

  private long inputsOf(Expression expression) {
    long used = 0;
    for (Column column : expression.columns()) {
      used |= 1L << Objects.requireNonNull(owners.get(column));
    }
    return used;
  }

  private Attachment attachment(JoinTree leaf) {
    return Objects.requireNonNull(attachments.get(leaf.inputs()));
  }

  private static Expression conditionOf(List<Term> terms) {
    return Expressions.and(terms.stream().map(Term::condition).toList());
  }
}
