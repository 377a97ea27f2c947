package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.typing.Coercions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds VALUES, which the parser gives as Hive does: inline(array(struct(...), ...)). */
final class ValuesBinder {
  private ValuesBinder() {}

  /** The struct calls that are the rows; none if the node has another shape. */
  static List<AstNode> rows(AstNode call) {
    if (!Calls.isCallOf(call, "inline")
        || call.size() != 2
        || !Calls.isCallOf(call.last(), "array")) {
      return List.of();
    }
    List<AstNode> rows = Calls.arguments(call.last());
    return rows.stream().allMatch(row -> Calls.isCallOf(row, "struct")) ? rows : List.of();
  }

  /**
   * @param names for the columns; none to take them from the first row's aliases
   */
  static Operator bind(AstNode call, List<String> names, ExpressionBinder binder) {
    List<AstNode> rows = rows(call);
    List<List<Expression>> values = new ArrayList<>();
    for (AstNode row : rows) {
      values.add(
          row.from(1).stream()
              .filter(value -> !value.is(AstKind.TOK_ALIAS))
              .map(binder::bind)
              .toList());
      int width = values.get(values.size() - 1).size();
      if (width != values.get(0).size()) {
        throw ErrorCode.INVALID_STATEMENT.at(
            row.position(),
            "this row has %d values, but the first has %d".formatted(width, values.get(0).size()));
      }
    }
    List<Column> columns = TableFunctionBinder.named(fields(rows.get(0), values), names, call);
    List<List<@Nullable Object>> constants = new ArrayList<>();
    List<Operator> parts = new ArrayList<>();
    for (List<Expression> row : values) {
      List<Assignment> assignments = new ArrayList<>();
      List<@Nullable Object> constant = new ArrayList<>();
      for (Column column : columns) {
        Expression value =
            ExpressionBinder.at(
                call, () -> Coercions.cast(row.get(assignments.size()), column.type()));
        assignments.add(Assignment.fresh(column.name(), value));
        binder
            .environment()
            .functions()
            .constant(value)
            .ifPresent(literal -> constant.add(literal.value()));
      }
      if (constant.size() == columns.size()) {
        constants.add(constant);
      } else {
        parts.add(new Project(assignments, Rows.single()));
      }
    }
    if (!constants.isEmpty()) {
      parts.add(0, new Rows(columns, constants));
    }
    return parts.size() == 1 ? parts.get(0) : SetOperations.unionAll(parts);
  }

  private static List<Field> fields(AstNode firstRow, List<List<Expression>> values) {
    List<Field> fields = new ArrayList<>();
    for (AstNode node : firstRow.from(1)) {
      int index = fields.size();
      if (node.is(AstKind.TOK_ALIAS)) {
        fields.set(index - 1, new Field(node.last().name(), fields.get(index - 1).type()));
      } else {
        // Values of types that do not meet, such as 1 and TRUE, can still be inserted by way of
        // text.
        DataType type =
            values.stream()
                .map(row -> row.get(index).type())
                .reduce(
                    PrimitiveType.VOID,
                    (a, b) -> Conversions.common(a, b).orElse(PrimitiveType.STRING));
        fields.add(new Field("col" + (index + 1), type));
      }
    }
    return fields;
  }
}
