package dev.skep.compiler.optimizer.expression;

import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.OptimizerSettings;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.typing.TimestampNumbers;
import java.util.Collections;
import java.util.List;

/**
 * Hive evaluates a statement either vectorized or row by row, and the two give other numbers. This
 * rule finds out which Hive would choose and gives that one's, so it is not optional.
 *
 * <pre>
 * vectorized    f * g + d            =>  CAST(f AS double) * CAST(g AS double) + d
 * row by row    CAST(t AS bigint)    =>  CAST(to_utc_timestamp(t, zone) AS bigint)
 * </pre>
 */
public final class FollowHiveEvaluation implements PlanRule {
  private final Settings settings;

  public FollowHiveEvaluation(Settings settings) {
    this.settings = settings;
  }

  @Override
  public boolean required() {
    return true;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    return settings.get(OptimizerSettings.VECTORIZED) && !isFetched(plan)
        ? Trees.map(
            plan,
            tree ->
                tree.transformUp(
                    node -> node.mapExpressions(value -> value.transformDown(this::keepDigits))))
        : Trees.map(plan, tree -> tree.transformExpressions(this::countInSessionZone));
  }

  /** Hive answers a plain SELECT from one table in its client, row by row. */
  private boolean isFetched(QueryPlan plan) {
    return settings.get(OptimizerSettings.FETCH_CONVERSION).equalsIgnoreCase("more")
        && plan.sinks().stream().allMatch(sink -> sink.target() instanceof Target.Result)
        && Trees.of(plan).stream().noneMatch(tree -> tree.anyMatch(node -> !isFetchable(node)));
  }

  private static boolean isFetchable(Operator node) {
    return node.children().isEmpty()
        || node instanceof Project
        || node instanceof Filter
        || node instanceof Limit
        || node instanceof Generate;
  }

  /** The binder has seen to constants. */
  private Expression countInSessionZone(Expression node) {
    return node instanceof Cast && !node.columns().isEmpty()
        ? TimestampNumbers.inSessionZone(node, settings)
        : node;
  }

  /** Vectors hold floats as doubles, and round them only where they leave the expression. */
  private Expression keepDigits(Expression node) {
    if (node instanceof Cast cast
        && cast.type() == PrimitiveType.DOUBLE
        && isFloatArithmetic(cast.input())) {
      return asDouble(cast.input());
    }
    return isFloatArithmetic(node)
            && node.children().stream().anyMatch(FollowHiveEvaluation::isFloatArithmetic)
        ? new Cast(asDouble(node), PrimitiveType.FLOAT)
        : node;
  }

  private Expression asDouble(Expression value) {
    if (!(value instanceof Call call) || !isFloatArithmetic(call)) {
      return Cast.to(PrimitiveType.DOUBLE, value);
    }
    List<Argument> doubles =
        Collections.nCopies(call.arguments().size(), Argument.of(PrimitiveType.DOUBLE));
    return new Call(
        FunctionRegistry.builtIn().scalar(call.function().name(), doubles, settings),
        call.arguments().stream().map(this::asDouble).toList());
  }

  private static boolean isFloatArithmetic(Expression node) {
    return node instanceof Call call
        && call.type() == PrimitiveType.FLOAT
        && call.function().traits().intrinsic() != Intrinsic.NONE
        && call.function().traits().intrinsic() != Intrinsic.ROUND
        && !call.columns().isEmpty();
  }
}
