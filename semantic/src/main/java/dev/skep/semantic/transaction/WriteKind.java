package dev.skep.semantic.transaction;

/** What a write does to a partition. Two that update or delete there conflict; inserts never do. */
public enum WriteKind {
  INSERT,
  UPDATE,
  DELETE
}
