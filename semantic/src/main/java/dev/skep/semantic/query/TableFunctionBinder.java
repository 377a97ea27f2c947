package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.function.TableFunction;
import dev.skep.exec.type.Field;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.block.LateralView;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.typing.FunctionResolver;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Binds a table function, in a lateral view or alone in a select list. */
final class TableFunctionBinder {
  private TableFunctionBinder() {}

  static boolean isTableFunction(AstNode node, BindingContext environment) {
    return Calls.isCall(node)
        && environment.context().functions().kind(Calls.name(node)) == FunctionKind.TABLE;
  }

  static Relation lateralView(LateralView view, Relation input, BindingContext environment) {
    Generate generate =
        generate(
            view.call(),
            view.columnNames(),
            view.outer(),
            input.plan(),
            environment.over(input.entries()));
    List<Scope.Entry> added =
        generate.generated().stream()
            .map(column -> new Scope.Entry(view.alias(), column.name(), column))
            .toList();
    return new Relation(generate, Operator.concat(input.entries(), added));
  }

  /**
   * @param names for the function's columns; none to keep its own
   */
  static Generate generate(
      AstNode call, List<String> names, boolean outer, Operator input, ExpressionBinder binder) {
    List<Expression> arguments =
        CallBinder.arguments(call, binder).stream()
            .map(argument -> binder.finish(argument, call))
            .toList();
    FunctionResolver.Applied<TableFunction> applied =
        ExpressionBinder.at(
            call, () -> binder.environment().functions().table(Calls.name(call), arguments));
    List<Column> columns = named(applied.function().resultType().fields(), names, call);
    return new Generate(applied.function(), applied.arguments(), columns, outer, input);
  }

  static List<Column> named(List<Field> fields, List<String> names, AstNode call) {
    if (!names.isEmpty() && names.size() != fields.size()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          call.position(),
          "this gives %d columns, but %d names follow it".formatted(fields.size(), names.size()));
    }
    return IntStream.range(0, fields.size())
        .mapToObj(
            i ->
                Column.fresh(
                    names.isEmpty() ? fields.get(i).name().toLowerCase(Locale.ROOT) : names.get(i),
                    fields.get(i).type()))
        .toList();
  }
}
