package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.session.Engine;
import dev.skep.session.Service;
import dev.skep.session.service.ServerSettings;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Semaphore;
import org.apache.commons.cli.ParseException;
import org.jline.utils.Signals;

/** {@code --service hiveserver2}: serves until a signal comes. */
final class ServiceRun {
  private static final List<String> FLAGS =
      List.of("--service", "--hiveconf", "--config", "--auxpath", "-p");

  private ServiceRun() {}

  static void untilStopped(
      Engine engine, Flags flags, Map<String, String> environment, PrintStream err)
      throws ParseException {
    if (!flags.values("service").stream().allMatch("hiveserver2"::equals)) {
      throw new ParseException("--service takes hiveserver2");
    }
    for (String flag : flags.given()) {
      if (!FLAGS.contains(flag)) {
        throw new ParseException(flag + " cannot be given with --service");
      }
    }
    Settings settings = settings(flags, environment);
    Log.start(settings);
    // A shutdown hook would drain while those of Hadoop close its file systems.
    Semaphore signals = new Semaphore(0);
    Signals.register("TERM", signals::release);
    Signals.register("INT", signals::release);
    Service.Running running =
        ServiceLoader.load(Service.class)
            .findFirst()
            .orElseThrow(() -> ErrorCode.UNSUPPORTED.raise("--service without the server's jars"))
            .start(engine, settings, err::println);
    signals.acquireUninterruptibly();
    running.drain(() -> signals.availablePermits() > 0);
    running.close();
  }

  /** As in Hive, two variables of the environment override the settings. */
  private static Settings settings(Flags flags, Map<String, String> environment) {
    Map<String, String> values = new HashMap<>(Startup.of(flags, environment).settings().values());
    Optional.ofNullable(environment.get("HIVE_SERVER2_THRIFT_BIND_HOST"))
        .ifPresent(host -> values.put(ServerSettings.HOST.key(), host));
    flags
        .value("p")
        .or(() -> Optional.ofNullable(environment.get("HIVE_SERVER2_THRIFT_PORT")))
        .ifPresent(port -> values.put(ServerSettings.PORT.key(), port));
    return new Settings(values);
  }
}
