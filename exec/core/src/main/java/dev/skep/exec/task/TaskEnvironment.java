package dev.skep.exec.task;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * What the tasks of one statement share in one process. Users' classes are found through the
 * thread's context class loader.
 */
public record TaskEnvironment(
    Settings settings,
    MemoryBudget memory,
    Supplier<Path> spillDirectory,
    BooleanSupplier cancelled) {

  /** This environment, cancelled also when the condition holds. */
  public TaskEnvironment withCancelled(BooleanSupplier condition) {
    return new TaskEnvironment(
        settings,
        memory,
        spillDirectory,
        () -> condition.getAsBoolean() || cancelled.getAsBoolean());
  }

  /** A new empty file in the spill directory, which the caller deletes. */
  public Path createSpillFile() {
    try {
      return Files.createFile(spillDirectory.get().resolve("spill-" + UUID.randomUUID()));
    } catch (IOException e) {
      throw ErrorCode.UNWRITABLE_FILE.raise("a spill file", e).causedBy(e);
    }
  }
}
