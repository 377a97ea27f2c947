package dev.skep.exec.function.cast;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.ScalarInvoker;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Casts boxed values of one type to another. Results share no buffer with one another. */
public final class Converter {
  private final @Nullable ScalarInvoker cast;

  public Converter(DataType from, DataType to, Settings settings, Warnings warnings) {
    cast =
        from.equals(to)
            ? null
            : new ScalarInvoker(
                new CallSite(Conversions.cast(from, to), Map.of(), settings, warnings, 0));
  }

  /** For use inside the function that is called at {@code site}. */
  public Converter(DataType from, DataType to, CallSite site) {
    this(from, to, site.settings(), site.warnings());
  }

  public @Nullable Object convert(@Nullable Object value) {
    return cast == null || value == null ? value : cast.invoke(value);
  }
}
