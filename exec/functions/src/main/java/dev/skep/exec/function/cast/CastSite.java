package dev.skep.exec.function.cast;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Int128;
import dev.skep.exec.value.ValueText;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** What a cast knows of its types and its session. */
public final class CastSite implements FunctionState {
  final DataType from;
  final DataType to;
  final int fromScale;

  /** The largest value of an integral target, or unscaled value of a compact decimal one. */
  final long max;

  private final CallSite site;
  private @Nullable ZoneId zone;

  public CastSite(CallSite site) {
    this.site = site;
    from = site.function().argumentTypes().get(0);
    to = site.function().resultType();
    fromScale = from instanceof DecimalType decimal ? decimal.scale() : 0;
    if (to instanceof DecimalType decimal && to.layout() == Layout.LONG) {
      max = Int128.powerOfTen(decimal.precision()) - 1;
    } else {
      max = to.isIntegral() ? -1L >>> (65 - (Byte.SIZE << Conversions.numericRank(to))) : 0;
    }
  }

  /** The session's zone, whose rules are loaded only for the casts that depend on them. */
  ZoneId zone() {
    if (zone == null) {
      boolean zoned =
          from == PrimitiveType.TIMESTAMP_LOCAL_ZONE || to == PrimitiveType.TIMESTAMP_LOCAL_ZONE;
      zone = zoned ? site.settings().get(CoreSettings.TIME_ZONE) : ZoneOffset.UTC;
    }
    return zone;
  }

  /** Passes a result on, with a warning if it is null. */
  <T> @Nullable T checked(@Nullable T result, Object input) {
    if (result == null) {
      warnOfNull(input);
    }
    return result;
  }

  void warnOfNull(Object input) {
    warn("casts that failed became NULL", input);
  }

  void warn(String subject, Object input) {
    site.warnings().add(subject, () -> "'" + ValueText.print(input, from, zone()) + "' as " + to);
  }
}
