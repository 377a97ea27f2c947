package dev.skep.qtests;

import static org.junit.Assert.assertNull;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Lets a test act in the middle of a statement: after it has planned, and before it commits. */
public final class Meanwhile {
  private static final AtomicReference<@Nullable Runnable> WAITING = new AtomicReference<>();

  private Meanwhile() {}

  /** SQL for an int that is given out only after the action has run. */
  public static String before(String value) {
    return "CAST(reflect('%s', 'pass', %s) AS INT)".formatted(Meanwhile.class.getName(), value);
  }

  public static void run(Runnable action, Runnable statement) {
    WAITING.set(action);
    try {
      statement.run();
    } finally {
      assertNull("the statement never reached the action", WAITING.getAndSet(null));
    }
  }

  public static synchronized int pass(int value) {
    Runnable action = WAITING.getAndSet(null);
    if (action != null) {
      action.run();
    }
    return value;
  }
}
