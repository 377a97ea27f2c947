package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.Macro;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ast.TypeSyntax;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.typing.Coercions;
import dev.skep.semantic.typing.ComparisonBinder;
import dev.skep.semantic.typing.FunctionResolver;
import dev.skep.semantic.typing.Literals;
import java.util.ArrayList;
import java.util.List;

/**
 * Binds a scalar call: a form of the language such as CASE or IN, a macro, or a registered
 * function.
 */
final class CallBinder {
  private final ExpressionBinder binder;
  private final FunctionResolver functions;
  private final ComparisonBinder comparisons;

  CallBinder(ExpressionBinder binder) {
    this.binder = binder;
    this.functions = binder.environment().functions();
    this.comparisons = binder.environment().comparisons();
  }

  Expression bind(AstNode call) {
    String name = Calls.name(call);
    if (name.equals("internal_interval")) {
      return interval(call.child(1), binder.operand(call.child(2)));
    } else if (name.equals("cast_format")) {
      Literal target = Literal.nullOf(TypeSyntax.toType(call.child(1)));
      return functions.call(
          name, binder.operand(call.child(2)), binder.operand(call.child(3)), target);
    }
    AnalysisContext context = binder.environment().context();
    FunctionKind kind = context.functions().kind(name);
    if (kind == FunctionKind.WINDOW) {
      throw ErrorCode.INVALID_STATEMENT.raise(name + " needs an OVER clause");
    } else if (kind == FunctionKind.TABLE) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "the table function " + name + " must be alone in a select list; use LATERAL VIEW");
    }
    List<Expression> arguments = arguments(call, binder);
    Macro macro = context.macros().get(name);
    Expression result = macro == null ? apply(name, arguments) : expand(macro, arguments);
    if (call.is(AstKind.TOK_FUNCTIONDI)) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "DISTINCT needs an aggregate, and " + name + " is none");
    }
    return result;
  }

  /** The arguments of a call that is no aggregate, for which a star is all columns. */
  static List<Expression> arguments(AstNode call, ExpressionBinder binder) {
    return binder.operands(
        call.is(AstKind.TOK_FUNCTIONSTAR)
            ? List.of(AstNode.of(AstKind.TOK_ALLCOLREF, call.position()))
            : Calls.arguments(call));
  }

  private Expression apply(String name, List<Expression> arguments) {
    return switch (name) {
      case "isnull" -> new IsNull(counted(name, arguments, 1, 1).get(0));
      case "isnotnull" -> Expressions.isNotNull(counted(name, arguments, 1, 1).get(0));
      case "if" -> Coercions.choice(counted(name, arguments, 3, 3));
      case "when" -> Coercions.choice(counted(name, arguments, 2, Integer.MAX_VALUE));
      case "case" -> switchOn(counted(name, arguments, 3, Integer.MAX_VALUE));
      case "coalesce", "nvl" -> Coercions.coalesce(counted(name, arguments, 1, Integer.MAX_VALUE));
      case "nullif" -> nullIf(binder.once(counted(name, arguments, 2, 2).get(0)), arguments.get(1));
      case "between" ->
          between(
              binder.once(counted(name, arguments, 4, 4).get(1)),
              arguments.get(2),
              arguments.get(3));
      case "in" ->
          comparisons.in(
              binder.once(counted(name, arguments, 2, Integer.MAX_VALUE).get(0)), rest(arguments));
      case "likeany" -> Expressions.or(likes(counted(name, arguments, 2, Integer.MAX_VALUE)));
      case "likeall" -> Expressions.and(likes(counted(name, arguments, 2, Integer.MAX_VALUE)));
      case "is_not_distinct_from" ->
          comparisons.compare(
              Comparison.Kind.NULL_SAFE_EQUAL,
              counted(name, arguments, 2, 2).get(0),
              arguments.get(1));
      case "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal",
          "string",
          "binary",
          "date",
          "timestamp",
          "interval_year_month",
          "interval_day_time" ->
          functions.cast(counted(name, arguments, 1, 1).get(0), Parser.parseType(name));
      default -> functions.call(name, arguments);
    };
  }

  /** CASE value WHEN ... */
  private Expression switchOn(List<Expression> arguments) {
    Expression value = binder.once(arguments.get(0));
    List<Expression> parts = new ArrayList<>(rest(arguments));
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      parts.set(i, comparisons.compare(Comparison.Kind.EQUAL, value, parts.get(i)));
    }
    return Coercions.choice(parts);
  }

  private Expression nullIf(Expression value, Expression other) {
    return Case.ifElse(
        comparisons.compare(Comparison.Kind.EQUAL, value, other),
        Literal.nullOf(value.type()),
        value);
  }

  private Expression between(Expression value, Expression low, Expression high) {
    return Expressions.and(
        comparisons.compare(Comparison.Kind.GREATER_OR_EQUAL, value, low),
        comparisons.compare(Comparison.Kind.LESS_OR_EQUAL, value, high));
  }

  private List<Expression> likes(List<Expression> arguments) {
    if (arguments.stream()
        .anyMatch(each -> each instanceof Literal constant && constant.value() == null)) {
      // In Hive one such pattern decides, whatever the others say.
      return List.of(Literal.nullOf(PrimitiveType.BOOLEAN));
    }
    Expression text = binder.once(arguments.get(0));
    return rest(arguments).stream().map(pattern -> functions.call("like", text, pattern)).toList();
  }

  private Expression interval(AstNode unit, Expression amount) {
    return switch (unit.kind()) {
      case TOK_INTERVAL_YEAR_MONTH_LITERAL -> interval(amount, PrimitiveType.INTERVAL_YEAR_MONTH);
      case TOK_INTERVAL_DAY_TIME_LITERAL -> interval(amount, PrimitiveType.INTERVAL_DAY_TIME);
      case TOK_INTERVAL_YEAR_LITERAL -> functions.call("to_interval_year", amount);
      case TOK_INTERVAL_MONTH_LITERAL -> functions.call("to_interval_month", amount);
      case TOK_INTERVAL_DAY_LITERAL -> functions.call("to_interval_day", amount);
      case TOK_INTERVAL_HOUR_LITERAL -> functions.call("to_interval_hour", amount);
      case TOK_INTERVAL_MINUTE_LITERAL -> functions.call("to_interval_minute", amount);
      default -> functions.call("to_interval_second", amount);
    };
  }

  private Expression interval(Expression text, DataType type) {
    return text instanceof Literal literal && literal.value() instanceof Text value
        ? Literals.parse(value.toString(), type, binder.environment().settings())
        : Coercions.cast(text, type);
  }

  /** A macro's body sees its parameters, and macros other than itself. */
  private Expression expand(Macro macro, List<Expression> arguments) {
    int count = macro.parameters().size();
    List<Scope.Entry> parameters = new ArrayList<>();
    for (Expression argument : counted(macro.name(), arguments, count, count)) {
      Field parameter = macro.parameters().get(parameters.size());
      parameters.add(
          new Scope.Entry(
              "", parameter.name(), Coercions.cast(binder.once(argument), parameter.type())));
    }
    return binder.environment().inMacro(macro).over(parameters).bind(macro.body());
  }

  private static List<Expression> rest(List<Expression> arguments) {
    return arguments.subList(1, arguments.size());
  }

  /** The arguments, if there are from {@code least} to {@code most} of them. */
  static List<Expression> counted(String name, List<Expression> arguments, int least, int most) {
    if (arguments.size() < least || arguments.size() > most) {
      String wanted =
          least == most
              ? "" + least
              : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
      throw ErrorCode.WRONG_ARGUMENTS.raise(
          name, "it takes " + wanted + ", not " + arguments.size());
    }
    return arguments;
  }
}
