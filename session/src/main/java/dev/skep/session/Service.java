package dev.skep.session;

import dev.skep.exec.setting.Settings;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Opens sessions for remote clients. It lies in jars of its own, which other runs never see. */
public interface Service {
  /**
   * Returns once clients can connect.
   *
   * @param notes takes lines for the operator
   */
  Running start(Engine engine, Settings settings, Consumer<String> notes);

  /** Gives a user a password in the file of users that the settings name, and gives that file. */
  Path addUser(Settings settings, String user, Supplier<String> password);

  /** A service that has started. */
  interface Running extends AutoCloseable {
    /** Takes no new work, and waits for a limited time for the work in hand. */
    void drain(BooleanSupplier impatient);

    /** Cancels what still runs, and closes every session. */
    @Override
    void close();
  }
}
