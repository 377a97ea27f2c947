package dev.skep.session.footprint;

import dev.skep.exec.function.Argument;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.general.FileLookup;
import dev.skep.exec.function.general.JavaCalls;
import dev.skep.exec.function.registry.FunctionRegistry.Binding;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.PrimitiveType;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The calls that one analysis has bound, in the statement and in its views and macros. */
public record FunctionUse(List<Binding> calls) {
  /** Classes and methods that scripts reach by reflection, and that touch no file or server. */
  private static final Set<String> HARMLESS =
      Set.of(
          "java.lang.Boolean",
          "java.lang.Character",
          "java.lang.Double",
          "java.lang.Float",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Math",
          "java.lang.StrictMath",
          "java.lang.String",
          "java.lang.Thread.sleep",
          "java.net.URLDecoder",
          "java.net.URLEncoder",
          "java.util.UUID",
          "java.util.regex.Pattern",
          "org.apache.commons.codec.digest.DigestUtils");

  /** Whether some call may read or change what no plan shows. */
  boolean hasUnknownEffects(Settings settings) {
    return calls.stream().anyMatch(call -> isOpaque(call) && !isVouchedFor(call, settings));
  }

  /** Whether the rows depend on the time of day at which the statement starts. */
  public boolean readsTime(Settings settings) {
    return clockCalls()
        .anyMatch(
            call ->
                call.function().resultType() != PrimitiveType.DATE
                    && !isVouchedFor(call, settings));
  }

  /** Whether the rows depend on the day on which the statement starts. */
  public boolean readsDate() {
    return clockCalls().anyMatch(call -> call.function().resultType() == PrimitiveType.DATE);
  }

  private Stream<Binding> clockCalls() {
    return calls.stream()
        .filter(
            call ->
                call.function() instanceof ScalarFunction scalar
                    && scalar.detail() instanceof Instant);
  }

  private static boolean isVouchedFor(Binding call, Settings settings) {
    return settings.get(ParallelSettings.SAFE_FUNCTIONS).stream()
        .anyMatch(call.name()::equalsIgnoreCase);
  }

  private static boolean isOpaque(Binding call) {
    if (call.builtIn() && call.function() instanceof ScalarFunction scalar) {
      return scalar.owner() == FileLookup.class
          || (scalar.owner() == JavaCalls.class
              && !scalar.deterministic()
              && !isHarmless(call.arguments().get(0), call.arguments().get(1)));
    }
    return !call.builtIn();
  }

  private static boolean isHarmless(Argument type, Argument method) {
    return HARMLESS.contains(String.valueOf(type.value()))
        || HARMLESS.contains(type.value() + "." + method.value());
  }
}
