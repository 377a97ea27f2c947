package dev.skep.server.state;

import java.time.Duration;

/** When a client last used something. While a call is at it, it is not idle. */
final class Activity {
  /** One call. */
  interface Use extends AutoCloseable {
    @Override
    void close();
  }

  private long last = System.nanoTime();
  private int calls;

  synchronized void touch() {
    last = System.nanoTime();
  }

  synchronized Use begin() {
    calls++;
    return this::end;
  }

  synchronized Duration idle() {
    return calls > 0 ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - last);
  }

  boolean isIdleFor(Duration time) {
    return idle().compareTo(time) > 0;
  }

  private synchronized void end() {
    calls--;
    touch();
  }
}
