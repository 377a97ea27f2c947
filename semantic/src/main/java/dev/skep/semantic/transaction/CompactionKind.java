package dev.skep.semantic.transaction;

/** A minor compaction merges the deltas; a major one merges them into a new base. */
public enum CompactionKind {
  MINOR,
  MAJOR
}
