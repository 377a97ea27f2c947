package dev.skep.exec.cluster;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cuts YARN's account of a dead container down to the lines that say why it died. */
public final class Diagnostics {
  private static final Pattern DECORATION =
      Pattern.compile(
          "\\[\\d{4}-[\\d :.-]+]|^\\d{4}-[\\d :,-]+\\[?(ERROR|FATAL)]? \\[.*?] \\S+: "
              + "|Failing this attempt\\.Diagnostics: | Error file: prelaunch\\.err\\.");

  private static final Pattern NOISE =
      Pattern.compile(
          "\\s+(at |\\.\\.\\. ).*|#?\\s*|Last \\d+ bytes of \\S+ :|Exception from container-launch\\."
              + "|Exit code: \\d+|For more detailed output.*|\\. Failing the application\\."
              + "|(SLF4J|log4j|WARNING):.*|Picked up \\w+_OPTIONS:.*"
              // Jersey's chatter through java.util.logging.
              + "|INFO: .*|\\w{3} \\d+, \\d{4} [\\d:]+ [AP]M .*");

  private Diagnostics() {}

  public static String summarize(String diagnostics) {
    return diagnostics
        .lines()
        .map(line -> DECORATION.matcher(line).replaceAll(""))
        .filter(NOISE.asMatchPredicate().negate())
        .map(String::strip)
        .distinct()
        .collect(Collectors.joining("\n  "));
  }
}
