package dev.skep.cli;

import dev.skep.session.Session;
import dev.skep.session.compare.ComparisonOptions;
import dev.skep.session.compare.ComparisonReport;
import dev.skep.session.compare.ShadowComparison;
import dev.skep.session.compare.TableChoice;
import dev.skep.session.compare.TableComparison;
import dev.skep.session.compare.Tolerance;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.ParseException;

/** The flags of a comparison, and its run. */
final class CompareCommand {
  private static final int DIFFERENT = 4;
  private static final List<String> OWN_FLAGS = List.of("partition", "key", "ignore", "tolerance");
  private static final List<String> SCRIPT_FLAGS = List.of("e", "f", "check", "shadow");

  private CompareCommand() {}

  static boolean isWanted(Flags flags) {
    return flags.has("compare") || flags.has("compare-shadow");
  }

  static void check(Flags flags) throws ParseException {
    for (String name : isWanted(flags) ? SCRIPT_FLAGS : OWN_FLAGS) {
      if (flags.has(name)) {
        throw new ParseException(
            (name.length() == 1 ? "-" : "--")
                + name
                + (isWanted(flags) ? " cannot be given with a comparison" : " needs --compare"));
      }
    }
    if (flags.values("compare").size() / 2 + flags.values("compare-shadow").size() > 1) {
      throw new ParseException("only one comparison can be given");
    }
    String tolerance = flags.value("tolerance").orElse("0");
    if (!tolerance.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")
        || Double.parseDouble(tolerance) >= 1) {
      throw new ParseException("--tolerance takes a share from 0 to below 1, such as 1e-9");
    }
  }

  /** Prints the report, and gives the exit code. */
  static int run(Flags flags, Session session, Console console, Streams streams) {
    ComparisonOptions options =
        new ComparisonOptions(
            names(flags, "key"),
            names(flags, "ignore"),
            new Tolerance(Double.parseDouble(flags.value("tolerance").orElse("0"))));
    Optional<String> shadow = flags.value("compare-shadow");
    if (shadow.isPresent()) {
      return new ShadowComparison(session, console.silenced())
              .compare(shadow.get(), flags.values("partition"), options, streams::print)
          ? 0
          : DIFFERENT;
    }
    List<TableChoice> sides =
        flags.values("compare").stream()
            .map(side -> TableChoice.parse(side, flags.values("partition")))
            .toList();
    ComparisonReport report =
        new TableComparison(session, console.silenced())
            .compare(sides.get(0), sides.get(1), options);
    streams.print(report.text());
    return report.equal() ? 0 : DIFFERENT;
  }

  private static List<String> names(Flags flags, String flag) {
    return flags.values(flag).stream()
        .flatMap(list -> Stream.of(list.split(",")))
        .map(String::strip)
        .toList();
  }
}
