package dev.skep.semantic.typing;

import dev.skep.exec.function.Argument;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import java.util.List;
import java.util.TimeZone;

/**
 * Hive's row-by-row code, which also folds its constants, counts a timestamp's seconds since 1970
 * in the session's zone, and drops their fraction. A plain {@link Cast} counts them in UTC, as its
 * vectorized code does.
 */
public final class TimestampNumbers {
  private TimestampNumbers() {}

  /** A cast of a timestamp to a number as Hive does it row by row; anything else as it is. */
  public static Expression inSessionZone(Expression expression, Settings settings) {
    if (!(expression instanceof Cast cast)
        || cast.input().type() != PrimitiveType.TIMESTAMP
        || !(cast.type().isNumeric() || cast.type() == PrimitiveType.BOOLEAN)
        || cast.type() instanceof DecimalType) {
      return expression;
    }
    Literal zone = Literal.of(TimeZone.getTimeZone(settings.get(CoreSettings.TIME_ZONE)).getID());
    List<Argument> types = List.of(Argument.of(PrimitiveType.TIMESTAMP), Argument.of(zone.type()));
    ScalarFunction toUtc = FunctionRegistry.builtIn().scalar("to_utc_timestamp", types, settings);
    Expression utc = new Call(toUtc, List.of(cast.input(), zone));
    return new Cast(
        cast.type().layout() == Layout.DOUBLE ? new Cast(utc, PrimitiveType.BIGINT) : utc,
        cast.type());
  }
}
