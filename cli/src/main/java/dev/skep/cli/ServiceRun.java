package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.session.Engine;
import dev.skep.session.Service;
import dev.skep.session.service.ServerSettings;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Semaphore;
import org.apache.commons.cli.ParseException;
import org.jline.utils.Signals;

/** {@code --service hiveserver2}: serves until a signal comes, or adds a user. */
final class ServiceRun {
  private static final List<String> FLAGS =
      List.of("--service", "--hiveconf", "--config", "--auxpath", "-p", "--add-user");

  private ServiceRun() {}

  static void run(Engine engine, Flags flags, Map<String, String> environment, Streams streams)
      throws ParseException {
    if (!flags.has("service")) {
      throw new ParseException("--add-user needs --service hiveserver2");
    } else if (!flags.values("service").stream().allMatch("hiveserver2"::equals)) {
      throw new ParseException("--service takes hiveserver2");
    }
    for (String flag : flags.given()) {
      if (!FLAGS.contains(flag)) {
        throw new ParseException(flag + " cannot be given with --service");
      }
    }
    Settings settings = settings(flags, environment);
    Service service =
        ServiceLoader.load(Service.class)
            .findFirst()
            .orElseThrow(() -> ErrorCode.UNSUPPORTED.raise("--service without the server's jars"));
    if (flags.values("add-user").size() > 1) {
      throw new ParseException("--add-user takes one user at a time");
    } else if (flags.has("add-user")) {
      String user = flags.values("add-user").get(0);
      Path file = service.addUser(settings, user, () -> NewPassword.read(streams));
      streams.err().println("Stored the password of " + user + " in " + file);
    } else {
      serve(service, engine, settings, streams.err());
    }
  }

  private static void serve(Service service, Engine engine, Settings settings, PrintStream err) {
    Log.start(settings);
    // A shutdown hook would drain while those of Hadoop close its file systems.
    Semaphore signals = new Semaphore(0);
    Signals.register("TERM", signals::release);
    Signals.register("INT", signals::release);
    Service.Running running = service.start(engine, settings, err::println);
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
