package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.QueryBlock;
import dev.skep.semantic.block.QueryBlockBuilder;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.typing.ComparisonBinder;
import java.util.List;

/** Binds a subquery in an expression. The optimizer later turns it into a join. */
final class SubqueryBinder {
  private SubqueryBinder() {}

  /**
   * @param visible the outer columns that the subquery may use
   */
  static Expression bind(AstNode node, ExpressionBinder binder, Scope visible) {
    BindingContext environment = binder.environment();
    QueryBlock block =
        new QueryBlockBuilder(environment.context().functions()).block(node.child(1));
    BoundQuery query = QueryBinder.bind(block, environment.inside(visible));
    AstNode operator = node.child(0);
    if (operator.size() == 0) {
      return new PlanSubquery(PlanSubquery.Kind.SCALAR, query.projected(), onlyColumn(query));
    } else if (operator.has(AstKind.KW_EXISTS)) {
      return new PlanSubquery(PlanSubquery.Kind.EXISTS, query.projected(), Literal.TRUE);
    }
    Expression value = binder.bind(node.child(2));
    ComparisonBinder comparisons = environment.comparisons();
    if (operator.has(AstKind.KW_IN)) {
      boolean byField = ComparisonBinder.isRow(value) && query.outputs().size() > 1;
      return any(
          query,
          byField
              ? comparisons.rowsEqual(value.children(), query.columns())
              : membership(comparisons.compare(Comparison.Kind.EQUAL, value, onlyColumn(query))));
    }
    Comparison test =
        comparisons.compare(ExpressionBinder.comparison(operator.last()), value, onlyColumn(query));
    return operator.has(AstKind.KW_ALL) ? new Not(any(query, opposite(test))) : any(query, test);
  }

  /**
   * In Hive a string that is no number does not make IN unknown; it just matches nothing. So does
   * NaN, where the other side is an exact number.
   */
  private static Expression membership(Comparison test) {
    return test.left() instanceof Cast left
            && test.right() instanceof Cast right
            && left.type() == PrimitiveType.DOUBLE
            && left.input().type() != PrimitiveType.FLOAT
            && right.input().type() != PrimitiveType.FLOAT
        ? Comparison.equal(orNan(left), orNan(right))
        : test;
  }

  private static Expression orNan(Cast number) {
    return number.input().type().isCharacter() && number.deterministic()
        ? Case.ifElse(
            new IsNull(number.input()),
            Literal.nullOf(PrimitiveType.DOUBLE),
            new Coalesce(List.of(number, new Literal(Double.NaN, PrimitiveType.DOUBLE))))
        : number;
  }

  private static Expression any(BoundQuery query, Expression test) {
    return new PlanSubquery(PlanSubquery.Kind.ANY, query.projected(), test);
  }

  /** Keeps the equality in {@code <> ALL} plain, so that it can be a join key. */
  private static Expression opposite(Comparison test) {
    return test.kind() == Comparison.Kind.NOT_EQUAL
        ? Comparison.equal(test.left(), test.right())
        : new Not(test);
  }

  private static Column onlyColumn(BoundQuery query) {
    if (query.outputs().size() != 1) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "this subquery must give one column, not " + query.outputs().size());
    }
    return query.columns().get(0);
  }
}
