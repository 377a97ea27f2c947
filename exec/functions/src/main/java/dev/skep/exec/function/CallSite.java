package dev.skep.exec.function;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * One call of a function in one task.
 *
 * @param constants the boxed value of each argument that is a constant other than NULL, by index
 * @param taskIndex the same for every attempt at a task, so that seeded functions repeat
 * @param taskState what the calls of one task share, by its class
 */
public record CallSite(
    BoundFunction function,
    Map<Integer, Object> constants,
    Settings settings,
    Warnings warnings,
    int taskIndex,
    Map<Class<?>, Object> taskState) {
  /** A call that shares nothing with others. */
  public CallSite(
      BoundFunction function,
      Map<Integer, Object> constants,
      Settings settings,
      Warnings warnings,
      int taskIndex) {
    this(function, constants, settings, warnings, taskIndex, new HashMap<>());
  }

  /** The task's one object of a class. */
  public <T> T shared(Class<T> type, Supplier<T> maker) {
    return type.cast(taskState.computeIfAbsent(type, missing -> maker.get()));
  }

  /** The {@link ScalarFunction#detail} of a function that has one. */
  public <T> T detail(Class<T> type) {
    return type.cast(Objects.requireNonNull(((ScalarFunction) function).detail()));
  }
}
