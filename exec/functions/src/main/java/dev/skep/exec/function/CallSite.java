package dev.skep.exec.function;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import java.util.Map;
import java.util.Objects;

/**
 * One call of a function in one task.
 *
 * @param constants the boxed value of each argument that is a constant other than NULL, by index
 * @param taskIndex the same for every attempt at a task, so that seeded functions repeat
 */
public record CallSite(
    BoundFunction function,
    Map<Integer, Object> constants,
    Settings settings,
    Warnings warnings,
    int taskIndex) {

  /** The {@link ScalarFunction#detail} of a function that has one. */
  public <T> T detail(Class<T> type) {
    return type.cast(Objects.requireNonNull(((ScalarFunction) function).detail()));
  }
}
