package dev.skep.exec.function.declare;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.Decimals;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Fits a function's results to its decimal result type. */
public final class DecimalResult implements FunctionState {
  private final CallSite site;
  private final DecimalType type;

  public DecimalResult(CallSite site) {
    this.site = site;
    type = (DecimalType) site.function().resultType();
  }

  public int scale() {
    return type.scale();
  }

  /** The value at the result's scale; null, with a warning, if it has too many digits. */
  public @Nullable BigDecimal fit(BigDecimal value) {
    BigDecimal fitted = Decimals.fit(value, type);
    if (fitted == null) {
      site.warnings()
          .add(
              "decimals that overflowed became NULL",
              () -> value.toPlainString() + " from " + site.function().name() + " as " + type);
    }
    return fitted;
  }
}
