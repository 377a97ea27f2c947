package dev.skep.session.report;

import dev.skep.compiler.explain.Figures;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.Warning;
import dev.skep.hooks.Analysis;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.session.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the report keeps of a statement: only text, so that a long run does not hold on to plans.
 *
 * @param value of the backfill that ran it; empty outside one
 * @param place such as "daily.hql:41"
 * @param reads the tables and folders that its rows came from
 * @param writes those that its rows went to
 */
record ReportEntry(
    int number,
    String value,
    String place,
    String summary,
    Verdict verdict,
    Instant started,
    Duration time,
    @Nullable String failure,
    List<Warning> warnings,
    List<String> reads,
    List<String> writes,
    Html section) {
  private static final int SUMMARY_LENGTH = 200;

  /** A shorter value may be part of a name by chance. */
  private static final int DISTINCTIVE_LENGTH = 4;

  /** The statements that run no query, and still make one table's rows of another's. */
  private static final Set<String> PASS_ROWS_ON =
      Set.of(
          "ALTERTABLE_RENAME", "ALTERVIEW_AS", "ALTERVIEW_RENAME", "CREATEVIEW", "IMPORT", "LOAD");

  static ReportEntry of(int number, String value, Outcome outcome, Html section) {
    Position position = outcome.position();
    String text = position == null ? "" : position.source().text().strip().replaceAll("\\s+", " ");
    Analysis analysis = outcome.analysis();
    if (analysis == null || !(analysis.isQuery() || PASS_ROWS_ON.contains(analysis.operation()))) {
      analysis = Analysis.UNKNOWN;
    }
    return new ReportEntry(
        number,
        value,
        position == null
            ? ""
            : position.source().origin().replaceFirst(".*/", "") + ":" + position.line(),
        text.substring(0, Math.min(text.length(), SUMMARY_LENGTH)),
        Verdict.of(outcome),
        outcome.started(),
        outcome.elapsed(),
        outcome.failure() == null ? null : outcome.failure().describe(),
        outcome.warnings(),
        names(analysis.inputs(), value, text),
        names(analysis.outputs(), value, text),
        section);
  }

  private static List<String> names(List<Entity> entities, String value, String text) {
    return entities.stream()
        .filter(entity -> entity.table() != null || entity.kind() == Entity.Kind.DIRECTORY)
        .map(entity -> entity.table() == null ? entity.name() : entity.table().name().toString())
        .map(name -> forAnyValue(name.replaceFirst("^file:", ""), value, text))
        .distinct()
        .toList();
  }

  /** Puts the variable back, so that a backfill's folder for each day is drawn once. */
  private static String forAnyValue(String name, String value, String text) {
    String[] parts = value.split("=", 2);
    return parts.length == 2
            && parts[1].length() >= DISTINCTIVE_LENGTH
            && text.contains(parts[0] + "}")
        ? name.replace(parts[1], "${" + parts[0] + "}")
        : name;
  }

  Instant ended() {
    return started.plus(time);
  }

  /** Its place, and the value that it ran for. */
  String name() {
    return value.isEmpty() ? place : place + " for " + value;
  }

  Html link() {
    return Html.of("<a href=\"#s%s\">%s</a>", number, name());
  }

  /** One line that opens into the rest. A link to it opens the folds around it too. */
  Html folded() {
    return Html.of(
        "<details class=\"statement\"><summary><span class=\"muted\">%s</span><code>%s</code>%s"
            + "<span class=\"number\">%s</span></summary><div id=\"s%s\">%s</div></details>\n",
        place,
        summary,
        verdict.render(),
        verdict == Verdict.SKIPPED ? "" : Figures.time(time),
        number,
        section);
  }
}
