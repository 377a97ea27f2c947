package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.typing.Coercions;
import java.util.List;

/** Binds expressions that stand outside a query, such as a DEFAULT, a CHECK or a macro's body. */
public final class Scalars {
  private Scalars() {}

  /** Binds an expression in which the columns go by their names. */
  public static Expression over(AstNode expression, List<Column> columns, AnalysisContext context) {
    if (expression.anyMatch(node -> node.is(AstKind.TOK_SUBQUERY_EXPR))) {
      throw ErrorCode.INVALID_STATEMENT.at(expression.position(), "a subquery cannot be used here");
    }
    List<Scope.Entry> entries =
        columns.stream().map(column -> new Scope.Entry("", column.name(), column)).toList();
    return BindingContext.of(context).over(entries).bind(expression);
  }

  /** The value as INSERT converts it for a column of a type. */
  public static Expression assignable(Expression value, DataType type) {
    return Coercions.cast(value, type);
  }
}
