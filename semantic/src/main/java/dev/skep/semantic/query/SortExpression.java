package dev.skep.semantic.query;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.SortKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A sort key whose value is not yet a column. */
record SortExpression(Expression value, boolean ascending, boolean nullsFirst) {
  /** Binds a TOK_TABSORTCOLNAMEASC or TOK_TABSORTCOLNAMEDESC. */
  static SortExpression of(AstNode key, Function<AstNode, Expression> binder, Settings settings) {
    boolean ascending = key.is(AstKind.TOK_TABSORTCOLNAMEASC);
    AstNode nulls = key.child(0);
    boolean written = nulls.size() > 1;
    boolean nullsFirst =
        written
            ? nulls.is(AstKind.TOK_NULLS_FIRST)
            : ascending != settings.get(QuerySettings.NULLS_LAST);
    return new SortExpression(binder.apply(nulls.child(0)), ascending, nullsFirst);
  }

  /** The order of CLUSTER BY. */
  static SortExpression clustered(Expression value) {
    return new SortExpression(value, true, true);
  }

  /** The keys as columns. A key that repeats an earlier one decides nothing. */
  static List<SortKey> sortKeys(List<SortExpression> order, KeyProjection columns) {
    Map<Column, SortKey> keys = new LinkedHashMap<>();
    for (SortExpression key : order) {
      keys.computeIfAbsent(
          columns.column(key.value), column -> new SortKey(column, key.ascending, key.nullsFirst));
    }
    return List.copyOf(keys.values());
  }
}
