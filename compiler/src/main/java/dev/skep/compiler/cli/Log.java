package dev.skep.compiler.cli;

import dev.skep.compiler.session.SessionSettings;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.RollingFileAppender;
import org.apache.log4j.helpers.LogLog;

/** Sends stack traces, and whatever libraries log, to a file instead of the terminal. */
final class Log {
  private static final String PATTERN = "%d{ISO8601} %p [%t] %c: %m%n";

  private Log() {}

  /** Returns the log's file, or nothing if it cannot be written; Skep then runs without one. */
  static Optional<Path> start(Settings settings) {
    System.setProperty("log4j.defaultInitOverride", "true");
    LogLog.setQuietMode(true);
    Logger root = Logger.getRootLogger();
    String logger = settings.get(SessionSettings.LOGGER);
    root.setLevel(Level.toLevel(logger.replaceFirst(",.*", ""), Level.WARN));
    if (logger.endsWith("console")) {
      root.addAppender(new ConsoleAppender(new PatternLayout(PATTERN), ConsoleAppender.SYSTEM_ERR));
    }
    String folder = settings.get(SessionSettings.LOG_DIRECTORY);
    Path file =
        (folder.isEmpty() ? Main.userFolder().resolve("logs") : Path.of(folder))
            .resolve("skep.log");
    try {
      root.addAppender(new RollingFileAppender(new PatternLayout(PATTERN), file.toString()));
      return Optional.of(file);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
