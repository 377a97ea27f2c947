package dev.skep.semantic.transaction;

/** Tells whether a transaction's process still lives, for a catalog that gets no heartbeats. */
public interface Presence {
  /** Marks a transaction as alive until {@link #leave}, or until this process dies. */
  void enter(long transaction);

  void leave(long transaction);

  boolean isPresent(long transaction);
}
