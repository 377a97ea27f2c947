package dev.skep.tables.layout;

import dev.skep.semantic.catalog.TableName;
import java.util.function.Supplier;

/** Where a layout that commits by itself says beforehand how its commit can be recognized. */
@FunctionalInterface
public interface CommitAttempts {
  CommitAttempts UNRECORDED = (table, evidence) -> {};

  /** What became of an attempt whose process did not live to tell. */
  enum Verdict {
    COMMITTED,
    NOT_COMMITTED,
    UNKNOWN
  }

  /**
   * Replaces what was noted of the table before.
   *
   * @param evidence one line, which the same layout will be asked to judge
   */
  void note(TableName table, Supplier<String> evidence);
}
