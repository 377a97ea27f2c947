package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.SelectClauses;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Distribute;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds what follows the select list: CLUSTER, DISTRIBUTE, SORT and ORDER BY, and LIMIT. */
final class ArrangementBinder {
  private final SelectClauses clauses;
  private final SelectBinder.Selected selected;
  private final ExpressionBinder binder;
  private final Settings settings;

  ArrangementBinder(
      SelectClauses clauses, SelectBinder.Selected selected, ExpressionBinder binder) {
    this.clauses = clauses;
    this.selected = selected;
    this.binder = binder;
    this.settings = binder.environment().settings();
  }

  BoundQuery bind() {
    refuseTogether(clauses.clusterBy(), clauses.distributeBy(), "CLUSTER BY and DISTRIBUTE BY");
    refuseTogether(clauses.clusterBy(), clauses.sortBy(), "CLUSTER BY and SORT BY");
    refuseTogether(clauses.orderBy(), clauses.clusterBy(), "ORDER BY and CLUSTER BY");
    refuseTogether(clauses.orderBy(), clauses.sortBy(), "ORDER BY and SORT BY");
    Operator plan = selected.query().plan();
    AstNode distribution =
        clauses.clusterBy() == null ? clauses.distributeBy() : clauses.clusterBy();
    AstNode sorting = clauses.orderBy() == null ? clauses.sortBy() : clauses.orderBy();
    if (distribution != null || sorting != null) {
      plan = arrange(distribution, sorting, plan);
    }
    AstNode limit = clauses.limit();
    if (limit != null) {
      plan =
          new Limit(
              limit.size() > 1 ? SelectBinder.wholeNumber(limit.child(0)) : 0,
              SelectBinder.wholeNumber(limit.last()),
              plan);
    }
    return selected.query().with(plan);
  }

  private Operator arrange(
      @Nullable AstNode distribution, @Nullable AstNode sorting, Operator input) {
    ExpressionBinder keys = binder.with(binder.scope().inner(selected.names()));

    List<Expression> spread =
        distribution == null
            ? List.of()
            : GroupingSets.members(distribution.children()).stream()
                .map(node -> key(node, keys))
                .toList();
    List<SortExpression> order = List.of();
    if (sorting != null) {
      order =
          sorting.children().stream()
              .map(node -> SortExpression.of(node, value -> sortKey(value, keys), settings))
              .toList();
    } else if (clauses.clusterBy() != null) {
      order = spread.stream().map(SortExpression::clustered).toList();
    }
    KeyProjection columns = new KeyProjection(input);
    List<Column> spreadBy = columns.columns(spread);
    List<SortKey> sortKeys =
        SortExpression.sortKeys(
            order.stream().filter(key -> !(key.value() instanceof Literal)).toList(), columns);
    Operator plan =
        spreadBy.isEmpty() || clauses.orderBy() != null
            ? columns.plan()
            : new Distribute(spreadBy, columns.plan());
    // With a LIMIT, Hive sorts what the tasks kept once more, so that SORT BY gives the first rows
    // of all.
    return sortKeys.isEmpty()
        ? plan
        : new Sort(sortKeys, clauses.orderBy() != null || clauses.limit() != null, plan);
  }

  private Expression sortKey(AstNode node, ExpressionBinder keys) {
    return node.is(AstKind.Number)
            && !node.text().contains(".")
            && QuerySettings.byPosition(QuerySettings.ORDER_BY_POSITION, settings)
        ? SelectBinder.atPosition(node, selected.query().columns())
        : key(node, keys);
  }

  private Expression key(AstNode node, ExpressionBinder keys) {
    Expression key = overSelected(keys.bind(node));
    if (!isAvailable(key)) {
      // An alias may have hidden a column: SELECT DISTINCT a + b AS a ... ORDER BY a + b.
      key = overSelected(binder.bind(node));
    }
    if (!isAvailable(key)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          node.position(), "after DISTINCT or TRANSFORM, a key must come from the select list");
    }
    return key;
  }

  private Expression overSelected(Expression key) {
    return key.transformDown(
        node -> {
          Column column = node instanceof Literal ? null : selected.columns().get(node);
          return column == null ? node : column;
        });
  }

  private boolean isAvailable(Expression key) {
    Operator plan = selected.query().plan();
    return !(plan instanceof Aggregate || plan instanceof Transform)
        || plan.output().containsAll(key.columns());
  }

  private static void refuseTogether(
      @Nullable AstNode first, @Nullable AstNode second, String names) {
    if (first != null && second != null) {
      throw ErrorCode.INVALID_STATEMENT.at(second.position(), "a query cannot have both " + names);
    }
  }
}
