package dev.skep.semantic.typing;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.BoundFunction;
import dev.skep.exec.function.Combiner;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.TableFunction;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Binds calls of registered functions, and casts their arguments to what they take. */
public final class FunctionResolver {
  private final AnalysisContext context;
  private final Evaluator evaluator;

  /** A function and its arguments, converted to its argument types. */
  public record Applied<F extends BoundFunction>(F function, List<Expression> arguments) {}

  public FunctionResolver(AnalysisContext context) {
    this.context = context;
    this.evaluator = new Evaluator(context.settings(), context.warnings());
  }

  public Expression call(String name, Expression... arguments) {
    return call(name, List.of(arguments));
  }

  public Expression call(String name, List<Expression> arguments) {
    Applied<ScalarFunction> call =
        apply(arguments, known -> context.functions().scalar(name, known, context.settings()));
    return new Call(call.function(), call.arguments());
  }

  public Applied<AggregateFunction> aggregate(String name, List<Expression> arguments) {
    Function<List<Argument>, AggregateFunction> binder =
        known -> context.functions().aggregate(name, known, context.settings());
    Applied<AggregateFunction> call = apply(arguments, binder);
    Combiner combiner = call.function().combiner();
    boolean sumsText =
        (combiner == Combiner.SUM || combiner == Combiner.SUM_OR_ZERO)
            && arguments.get(0).type().isCharacter()
            && arguments.get(0).deterministic();
    return sumsText ? apply(List.of(numberOrZero(arguments.get(0))), binder) : call;
  }

  /** Hive's sum of strings that are no numbers is 0, not NULL. */
  private static Expression numberOrZero(Expression text) {
    Expression number =
        Coercions.coalesce(
            List.of(Cast.to(PrimitiveType.DOUBLE, text), new Literal(0.0, PrimitiveType.DOUBLE)));
    return Case.ifElse(new IsNull(text), Literal.nullOf(PrimitiveType.DOUBLE), number);
  }

  public Applied<TableFunction> table(String name, List<Expression> arguments) {
    return apply(arguments, known -> context.functions().table(name, known, context.settings()));
  }

  /** CAST as it is written. */
  public Expression cast(Expression value, DataType type) {
    Expression cast = Coercions.cast(value, type);
    return value.type() == PrimitiveType.TIMESTAMP && value.columns().isEmpty()
        ? TimestampNumbers.inSessionZone(cast, context.settings())
        : cast;
  }

  /** The value of an expression that needs no row; none if it needs one or may vary. */
  public Optional<Literal> constant(Expression expression) {
    if (expression instanceof Literal literal) {
      return Optional.of(literal);
    }
    if (expression.anyMatch(node -> node instanceof Column || node instanceof Subquery)
        || !expression.deterministic()) {
      return Optional.empty();
    }
    return Optional.of(new Literal(evaluator.evaluate(expression), expression.type()));
  }

  /** A literal for a constant expression, and any other as it is. */
  Expression fold(Expression expression) {
    try {
      return constant(expression).<Expression>map(literal -> literal).orElse(expression);
    } catch (SkepException e) {
      // It fails when it is evaluated, which a CASE around it may prevent.
      return expression;
    }
  }

  private <F extends BoundFunction> Applied<F> apply(
      List<Expression> operands, Function<List<Argument>, F> binder) {
    List<Expression> folded = operands.stream().map(this::fold).toList();
    F function = binder.apply(folded.stream().map(FunctionResolver::describe).toList());
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < folded.size(); i++) {
      Expression argument = Cast.to(function.argumentTypes().get(i), folded.get(i));
      arguments.add(folded.get(i) instanceof Literal ? fold(argument) : argument);
    }
    return new Applied<>(function, arguments);
  }

  private static Argument describe(Expression operand) {
    return operand instanceof Literal literal
        ? Argument.constant(literal.type(), literal.value())
        : Argument.of(operand.type());
  }
}
