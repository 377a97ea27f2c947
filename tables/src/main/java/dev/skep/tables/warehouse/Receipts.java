package dev.skep.tables.warehouse;

import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.TableName;
import dev.skep.tables.commit.PendingMark;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whoever must know, even after a crash, which statements of a script have committed. */
public interface Receipts {
  Receipts NONE =
      new Receipts() {
        @Override
        public Optional<PendingMark> newMark() {
          return Optional.empty();
        }

        @Override
        public void committing(
            @Nullable PendingMark mark, AnalyzedStatement statement, TemporaryChanges temporary) {}

        @Override
        public Set<TableName> alreadyCommitted() {
          return Set.of();
        }

        @Override
        public boolean keepsTemporaryTables() {
          return false;
        }
      };

  /** A mark that is yet to be written; empty if nothing is stored. Any thread may ask. */
  Optional<PendingMark> newMark();

  /** Returns false if the mark could not be written, and the script goes on without a record. */
  default boolean write(PendingMark mark, List<String> lines) {
    mark.write(lines);
    return true;
  }

  /** The script's current statement has written its mark, and has so far changed nothing. */
  void committing(
      @Nullable PendingMark mark, AnalyzedStatement statement, TemporaryChanges temporary);

  /** The tables of the current statement that an earlier run has committed on their own. */
  Set<TableName> alreadyCommitted();

  /** Whether it takes the files of temporary tables over from the session. */
  boolean keepsTemporaryTables();
}
