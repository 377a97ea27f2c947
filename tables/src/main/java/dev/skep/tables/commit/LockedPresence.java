package dev.skep.tables.commit;

import dev.skep.semantic.transaction.Presence;
import java.util.concurrent.locks.LockSupport;

/** A transaction is present while it holds a lock. Those who ask share theirs, to fool nobody. */
record LockedPresence(LockFile file) implements Presence {
  @Override
  public void enter(long transaction) {
    // Whoever asks about this id holds its lock for an instant.
    while (!file.tryLock(name(transaction), false)) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  @Override
  public void leave(long transaction) {
    file.unlock(name(transaction));
  }

  @Override
  public boolean isPresent(long transaction) {
    if (!file.tryLock(name(transaction), true)) {
      return true;
    }
    file.unlock(name(transaction));
    return false;
  }

  private static String name(long transaction) {
    return "transaction " + transaction;
  }
}
