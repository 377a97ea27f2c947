package dev.skep.exec.user;

import dev.skep.exec.setting.Settings;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.Supplier;

/**
 * Makes work reach file systems, the Metastore and YARN under another name than the process's.
 *
 * <p>Hadoop takes its user from the thread. So work that is handed to another thread must go
 * through {@link #around}: a pool's thread would otherwise work for whoever made it start.
 */
public abstract class Impersonation implements AutoCloseable {
  /** Work runs as the process's own user. */
  public static final Impersonation NONE =
      new Impersonation("") {
        @Override
        protected <T> T enter(Supplier<T> work) {
          return work.get();
        }

        @Override
        public Impersonation copy() {
          return this;
        }

        @Override
        public void close() {}
      };

  private static final ThreadLocal<Impersonation> CURRENT = new InheritableThreadLocal<>();

  private final String name;

  protected Impersonation(String name) {
    this.name = name;
  }

  /** The one under which this thread works. */
  public static Impersonation current() {
    return Objects.requireNonNullElse(CURRENT.get(), NONE);
  }

  /** The one under which these settings were first asked about, whichever thread asks now. */
  public static Impersonation of(Settings settings) {
    return settings.derived(Impersonation.class, unused -> current());
  }

  /** Empty for {@link #NONE}. */
  public final String name() {
    return name;
  }

  public final <T> T call(Supplier<T> work) {
    Impersonation outer = current();
    CURRENT.set(this);
    try {
      return enter(work);
    } finally {
      CURRENT.set(outer);
    }
  }

  public final void run(Runnable work) {
    boolean unused =
        call(
            () -> {
              work.run();
              return true;
            });
  }

  /** The same work, for any thread to do. */
  public final Runnable around(Runnable work) {
    return () -> run(work);
  }

  /** A pool whose threads work under this one. Those of Java's own factory shed Hadoop's user. */
  public final ForkJoinPool newForkJoinPool(int parallelism) {
    return new ForkJoinPool(
        parallelism,
        pool ->
            new ForkJoinWorkerThread(pool) {
              @Override
              @SuppressWarnings("DoNotCall") // This is the thread itself.
              public void run() {
                Impersonation.this.run(super::run);
              }
            },
        null,
        false);
  }

  /** One of the same name with connections of its own, for what outlives a session. */
  public abstract Impersonation copy();

  protected abstract <T> T enter(Supplier<T> work);

  /** Closes the connections that were made under the name. */
  @Override
  public abstract void close();
}
