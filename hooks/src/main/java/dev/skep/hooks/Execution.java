package dev.skep.hooks;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.error.Warning;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A statement's run so far.
 *
 * @param counters the sums over all tasks, by name; empty before the statement runs
 * @param error what the user was told, if the statement failed
 */
@PublicApi
public record Execution(
    Stage stage,
    Analysis analysis,
    Duration elapsed,
    Map<String, Long> counters,
    List<Warning> warnings,
    @Nullable String error) {
  /** Which of the three settings the hook is called for. */
  public enum Stage {
    STARTING,
    SUCCEEDED,
    FAILED
  }
}
