package dev.skep.compiler.optimizer.subquery;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.analysis.Sharing;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Subquery;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.UnaryNode;
import dev.skep.semantic.plan.Union;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Joins each subquery to the input of the operator that uses it. Inner subqueries go first; the
 * columns of queries further out are constants to them, and are dealt with when their turn comes.
 *
 * <pre>
 * Filter(b > subquery)                 Filter(b > m)
 *   t                            =>      LeftJoin(u.k = t.k)
 * subquery: Aggregate(max(x))              t
 *   Filter(u.k = t.k) over u               Aggregate(u.k; m = max(x)) over u
 * </pre>
 */
public final class DecorrelateSubqueries implements PlanRule {
  private final Settings settings;

  public DecorrelateSubqueries(Settings settings) {
    this.settings = settings;
  }

  @Override
  public boolean required() {
    return true;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    return Sharing.rewrite(plan, (tree, sharing) -> new Pass(sharing).rewrite(tree));
  }

  private static boolean hasSubquery(Expression expression) {
    return expression.anyMatch(Subquery.class::isInstance);
  }

  private final class Pass {
    private final Sharing sharing;

    Pass(Sharing sharing) {
      this.sharing = sharing;
    }

    Operator rewrite(Operator tree) {
      return tree.transformUp(
          node ->
              node.expressions().stream().anyMatch(DecorrelateSubqueries::hasSubquery)
                  ? flatten(rewriteInside(node))
                  : node);
    }

    /**
     * A subquery may stand in several places, as BETWEEN's operand does. Each operator gets a copy
     * of its own, and for ANY, whose joins depend on where it stands, each place does.
     */
    private Operator rewriteInside(Operator node) {
      IdentityHashMap<Operator, Expression> copies = new IdentityHashMap<>();
      UnaryOperator<Expression> step =
          part -> {
            if (!(part instanceof PlanSubquery subquery)) {
              return part;
            }
            return subquery.kind() == PlanSubquery.Kind.ANY
                ? rewrittenCopy(subquery)
                : copies.computeIfAbsent(subquery.plan(), plan -> rewrittenCopy(subquery));
          };
      return node.mapExpressions(expression -> expression.transformUp(step));
    }

    private Expression rewrittenCopy(PlanSubquery subquery) {
      Renaming renaming = new Renaming();
      Operator plan = renaming.copy(rewrite(subquery.plan()));
      return new PlanSubquery(subquery.kind(), plan, renaming.apply(subquery.value()));
    }

    private Operator flatten(Operator node) {
      if (node instanceof Join join) {
        return flattenJoin(join);
      } else if (node instanceof Filter filter) {
        Conjuncts plain =
            Conjuncts.split(filter.condition(), term -> !hasSubquery(term) && term.deterministic());
        Subqueries subqueries = over(plain.filterByChosen(filter.input()));
        Expression condition = subqueries.replaceInCondition(Expressions.and(plain.rest()));
        return Filter.of(condition, subqueries.input());
      }
      Subqueries subqueries = over(((UnaryNode) node).input());
      return node.mapExpressions(subqueries::replace).withChildren(List.of(subqueries.input()));
    }

    /** A subquery in a join's condition goes to the side whose columns it uses, if there is one. */
    private Operator flattenJoin(Join join) {
      if (join.kind() == Join.Kind.INNER) {
        Join pairs = new Join(Join.Kind.INNER, join.left(), join.right(), Literal.TRUE);
        return flatten(new Filter(join.condition(), pairs));
      }
      if (join.condition().anyMatch(part -> uses(part, join.left()) && uses(part, join.right()))) {
        return flattenOverPairs(join);
      }
      Subqueries left = over(join.left());
      Subqueries right = over(join.right());
      Function<Expression, Subqueries> sideOf = part -> uses(part, join.right()) ? right : left;
      List<Expression> terms = new ArrayList<>();
      for (Expression term : Expressions.conjuncts(join.condition())) {
        terms.add(
            term instanceof Subquery
                ? sideOf.apply(term).replaceInCondition(term)
                : term.transformDown(
                    part -> part instanceof Subquery ? sideOf.apply(part).replace(part) : part));
      }
      return new Join(
          join.kind(), left.input(), right.input(), Expressions.and(terms), join.mark());
    }

    /** Takes the matches of a left row for a subquery that filters the right side. */
    private Operator flattenOverPairs(Join join) {
      if (join.kind() == Join.Kind.FULL) {
        return flattenFullJoin(join);
      }
      boolean mirrored = join.kind() == Join.Kind.RIGHT;
      OuterRows outer = new OuterRows(mirrored ? join.right() : join.left(), sharing);
      Operator matches =
          flatten(new Filter(join.condition(), mirrored ? join.left() : join.right()));
      outer.join(mirrored ? Join.Kind.LEFT : join.kind(), matches, join.mark());
      return outer.plan();
    }

    /** A full join is a left join, and the right rows that have no match. */
    private Operator flattenFullJoin(Join join) {
      Operator left = sharing.reusable("left side", join.left());
      Operator right = sharing.reusable("right side", join.right());
      Renaming first = new Renaming();
      Operator matched = first.copy(new Join(Join.Kind.LEFT, left, right, join.condition()));
      Renaming second = new Renaming();
      Operator unmatched =
          second.copy(
              new Join(Join.Kind.ANTI, /* left= */ right, /* right= */ left, join.condition()));
      List<Column> nulls = left.output().stream().map(Column::renewed).toList();
      return new Union(
          join.output(),
          List.of(flatten(matched), Columns.padded(flatten(unmatched), nulls)),
          List.of(
              first.apply(join.output()), Operator.concat(nulls, second.apply(right.output()))));
    }

    private static boolean uses(Expression part, Operator side) {
      return part instanceof Subquery
          && !Collections.disjoint(Columns.free(part), Columns.output(side));
    }

    private Subqueries over(Operator input) {
      return new Subqueries(new OuterRows(input, sharing), sharing, settings);
    }
  }
}
