package dev.skep.cli;

import dev.skep.exec.setting.Settings;
import dev.skep.session.SessionSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.RollingFileAppender;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.helpers.LogLog;
import org.apache.log4j.spi.LoggingEvent;

/** Sends stack traces, and whatever libraries log, to a file instead of the terminal. */
final class Log {
  /** The library's own layouts with a date would load locale data at every start. */
  private static final class Lines extends SimpleLayout {
    @Override
    public String format(LoggingEvent event) {
      return "%s [%s] %s %s"
          .formatted(
              Instant.ofEpochMilli(event.getTimeStamp()),
              event.getThreadName(),
              event.getLoggerName(),
              super.format(event));
    }
  }

  private Log() {}

  /** Returns the log's file, or nothing if it cannot be written; Skep then runs without one. */
  static Optional<Path> start(Settings settings) {
    System.setProperty("log4j.defaultInitOverride", "true");
    LogLog.setQuietMode(true);
    Logger root = Logger.getRootLogger();
    root.removeAllAppenders();
    String logger = settings.get(SessionSettings.LOGGER);
    root.setLevel(Level.toLevel(logger.replaceFirst(",.*", ""), Level.WARN));
    if (logger.endsWith("console")) {
      root.addAppender(new ConsoleAppender(new Lines(), ConsoleAppender.SYSTEM_ERR));
    }
    String folder = settings.get(SessionSettings.LOG_DIRECTORY);
    Path file =
        (folder.isEmpty() ? Main.userFolder().resolve("logs") : Path.of(folder))
            .resolve("skep.log");
    try {
      root.addAppender(new RollingFileAppender(new Lines(), file.toString()));
      return Optional.of(file);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
