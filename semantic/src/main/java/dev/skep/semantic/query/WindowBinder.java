package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.function.WindowFrame;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.function.WindowFunction.Analytic;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import dev.skep.semantic.typing.Coercions;
import dev.skep.semantic.typing.FunctionResolver;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Builds a SELECT's window operators: one for each different partitioning and order. */
final class WindowBinder {
  private record Keys(List<Expression> partitionBy, List<SortExpression> orderBy) {}

  private final Map<String, AstNode> namedWindows;
  private final UnaryOperator<AstNode> aliases;
  private final Map<Keys, List<WindowCall>> pending = new LinkedHashMap<>();
  private final Map<String, Expression> pendingResults = new HashMap<>();
  private ExpressionBinder binder;
  private Operator plan;

  /**
   * @param aliases spells out the select list's aliases in a key
   */
  WindowBinder(
      Map<String, AstNode> namedWindows,
      UnaryOperator<AstNode> aliases,
      ExpressionBinder binder,
      Operator input) {
    this.namedWindows = namedWindows;
    this.aliases = aliases;
    this.binder = binder;
    this.plan = input;
  }

  /** Adds the calls, inner ones first, and returns the plan that computes them. */
  Operator bind(Collection<AstNode> calls) {
    calls.forEach(this::add);
    flush();
    return plan;
  }

  /** A binder that knows the results of the calls. */
  ExpressionBinder binder() {
    return binder;
  }

  private void add(AstNode written) {
    AstNode specification = written.last();
    List<AstNode> parts =
        written.children().stream()
            .map(part -> part == specification ? part : withInheritedWindow(part, specification))
            .toList();
    AstNode call = written.withChildren(parts);
    if (parts.stream().anyMatch(part -> part.anyMatch(Calls::isWindow))) {
      flush();
    }
    WindowSpecification window = WindowSpecification.of(specification, namedWindows);
    Keys keys = keys(window);
    WindowCall bound =
        ExpressionBinder.at(call, () -> function(call, frame(window, keys.orderBy())));
    pending.computeIfAbsent(keys, unused -> new ArrayList<>()).add(bound);
    pendingResults.put(Calls.key(written), bound.column());
  }

  /** In sum(a - lag(a)) OVER w, Hive computes the lag over w too. */
  private AstNode withInheritedWindow(AstNode argument, AstNode specification) {
    return argument.transformUp(
        node -> {
          if (Calls.isWindow(node)
              || !(Calls.isCallOf(node, "lag") || Calls.isCallOf(node, "lead"))) {
            return node;
          }
          AstNode call =
              node.withChildren(Operator.concat(node.children(), List.of(specification)));
          add(call);
          return call;
        });
  }

  private void flush() {
    pending.forEach(
        (keys, calls) -> {
          KeyProjection columns = new KeyProjection(plan);
          List<Column> partitionBy = columns.columns(keys.partitionBy());
          List<SortKey> orderBy = SortExpression.sortKeys(keys.orderBy(), columns);
          plan = new Window(partitionBy, orderBy, calls, columns.plan());
        });
    binder = binder.knowing(pendingResults);
    pending.clear();
    pendingResults.clear();
  }

  private Keys keys(WindowSpecification window) {
    Function<AstNode, Expression> key = node -> binder.bind(aliases.apply(node));
    AstNode partitionBy = window.partitionBy();
    AstNode orderBy = window.orderBy();
    Settings settings = binder.environment().settings();
    return new Keys(
        partitionBy == null
            ? List.of()
            : GroupingSets.members(partitionBy.children()).stream()
                .map(key)
                .filter(value -> !(value instanceof Literal))
                .toList(),
        orderBy == null
            ? List.of()
            : orderBy.children().stream()
                .map(node -> SortExpression.of(node, key, settings))
                .toList());
  }

  private WindowFrame frame(WindowSpecification window, List<SortExpression> order) {
    WindowFrame frame = window.frame(order);
    if (frame.range()
        && window.hasOffset()
        && order.get(0).value().type() instanceof DecimalType decimal
        && decimal.scale() > 0) {
      binder
          .environment()
          .context()
          .warnings()
          .add(
              "RANGE frames that, as in Hive, drop the fraction of a distance between decimals",
              frame::toString);
    }
    return frame;
  }

  private WindowCall function(AstNode call, WindowFrame frame) {
    String name = Calls.name(call);
    List<Expression> arguments = AggregationBinder.arguments(call, binder);
    BindingContext environment = binder.environment();
    boolean ignoreNulls =
        call.has(AstKind.TOK_IGNORE_NULLS) || call.last().has(AstKind.TOK_IGNORE_NULLS);
    if (call.has(AstKind.TOK_WITHIN_GROUP)) {
      return orderedSet(call, arguments, frame);
    } else if (environment.context().functions().kind(name) != FunctionKind.WINDOW) {
      return aggregate(name, arguments, call.is(AstKind.TOK_FUNCTIONDI), frame);
    }
    Analytic function = Analytic.valueOf(name.toUpperCase(Locale.ROOT));
    if (ignoreNulls && function != Analytic.FIRST_VALUE && function != Analytic.LAST_VALUE) {
      throw ErrorCode.UNSUPPORTED.raise("IGNORE NULLS after " + name);
    }
    return switch (function) {
      case ROW_NUMBER, RANK, DENSE_RANK -> analytic(function, PrimitiveType.INT, List.of());
      case PERCENT_RANK, CUME_DIST -> analytic(function, PrimitiveType.DOUBLE, List.of());
      case NTILE ->
          analytic(
              function,
              PrimitiveType.INT,
              List.of(amount(name, CallBinder.counted(name, arguments, 1, 1).get(0), 1)));
      case LEAD, LAG -> {
        Expression value = CallBinder.counted(name, arguments, 1, 3).get(0);
        Expression offset =
            arguments.size() > 1 ? amount(name, arguments.get(1), 0) : Literal.of(1);
        Expression otherwise =
            arguments.size() > 2
                ? Coercions.cast(arguments.get(2), value.type())
                : Literal.nullOf(value.type());
        yield analytic(function, value.type(), List.of(value, offset, otherwise));
      }
      case FIRST_VALUE, LAST_VALUE -> {
        Expression value = CallBinder.counted(name, arguments, 1, 2).get(0);
        boolean skip =
            arguments.size() > 1
                && constant(name, Coercions.condition(arguments.get(1))).equals(Literal.TRUE);
        yield new WindowCall(
            Column.fresh(name, value.type()), function, List.of(value), frame, ignoreNulls || skip);
      }
    };
  }

  private WindowCall orderedSet(AstNode call, List<Expression> arguments, WindowFrame frame) {
    AstNode key = call.find(AstKind.TOK_WITHIN_GROUP).orElseThrow().child(0).last();
    SortExpression order = SortExpression.of(key, binder::bind, binder.environment().settings());
    if (!Calls.name(call).startsWith("percentile_") || !order.ascending()) {
      throw ErrorCode.UNSUPPORTED.raise(
          "OVER after WITHIN GROUP, other than for an ascending percentile,");
    }
    return aggregate(
        Calls.name(call), Operator.concat(List.of(order.value()), arguments), false, frame);
  }

  private WindowCall aggregate(
      String name, List<Expression> arguments, boolean distinct, WindowFrame frame) {
    FunctionResolver.Applied<AggregateFunction> applied =
        binder.environment().functions().aggregate(name, arguments);
    Column column = Column.fresh(name, applied.function().resultType());
    return new WindowCall(
        column,
        new WindowFunction.Aggregated(applied.function(), distinct),
        applied.arguments(),
        frame,
        false);
  }

  private static WindowCall analytic(Analytic function, DataType type, List<Expression> arguments) {
    Column column = Column.fresh(function.name().toLowerCase(Locale.ROOT), type);
    return new WindowCall(column, function, arguments, WindowFrame.WHOLE_PARTITION, false);
  }

  private Literal amount(String name, Expression argument, int least) {
    Literal amount = constant(name, Coercions.cast(argument, PrimitiveType.INT));
    if (!(amount.value() instanceof Integer count) || count < least) {
      throw ErrorCode.WRONG_ARGUMENTS.raise(name, "its number must be at least " + least);
    }
    return amount;
  }

  private Literal constant(String name, Expression argument) {
    return binder
        .environment()
        .functions()
        .constant(argument)
        .orElseThrow(
            () -> ErrorCode.WRONG_ARGUMENTS.raise(name, "this argument must be a constant"));
  }
}
