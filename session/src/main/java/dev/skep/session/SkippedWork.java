package dev.skep.session;

import dev.skep.exec.error.SkepException;
import dev.skep.hooks.Analysis;
import dev.skep.semantic.analyzer.Entity;

/**
 * What a check has passed over. It runs no job and no command, so it cannot know which files and
 * partitions these would have made, and must not call their absence an error.
 */
final class SkippedWork {
  private boolean mayMakeFiles;
  private boolean mayMakePartitions;

  /** A shell or dfs command may do anything to files, and MSCK turns folders into partitions. */
  void command() {
    mayMakeFiles = true;
    mayMakePartitions = true;
  }

  void statement(Analysis analysis) {
    for (Entity output : analysis.outputs()) {
      if (analysis.isQuery()) {
        mayMakeFiles = true;
        mayMakePartitions |=
            output.kind() != Entity.Kind.PARTITION
                && output.table() != null
                && output.table().isPartitioned();
      }
    }
  }

  /** Whether the real run may well find what the check has missed. */
  boolean explains(SkepException failure) {
    return switch (failure.code()) {
      case INVALID_PATH -> mayMakeFiles;
      case UNKNOWN_PARTITION -> mayMakePartitions;
      default -> false;
    };
  }
}
