package dev.skep.semantic.transaction;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What ALTER TABLE ... COMPACT asks for.
 *
 * @param pool the group of Hive's workers that is to do it
 * @param properties override the table's own while the new files are written
 */
public record CompactionRequest(
    CompactionKind kind, boolean waits, @Nullable String pool, Map<String, String> properties) {
  /** Hive's name for the statement. */
  public static final String OPERATION = "ALTERTABLE_COMPACT";
}
