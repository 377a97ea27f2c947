package dev.skep.session;

import dev.skep.exec.setting.Settings;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Opens sessions for remote clients. It lies in jars of its own, which other runs never see. */
public interface Service {
  /**
   * Returns once clients can connect.
   *
   * @param notes takes lines for the operator
   */
  Running start(Engine engine, Settings settings, Consumer<String> notes);

  /** A service that has started. */
  interface Running extends AutoCloseable {
    /** Takes no new work, and waits for a limited time for the work in hand. */
    void drain(BooleanSupplier impatient);

    /** Cancels what still runs, and closes every session. */
    @Override
    void close();
  }
}
