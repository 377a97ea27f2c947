package dev.skep.session.report;

import dev.skep.compiler.explain.Figures;
import dev.skep.exec.storage.FileErrors;
import dev.skep.session.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects the outcomes of a run and writes them as a page that needs no script and no network. */
public final class HtmlReport implements Consumer<Outcome> {
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%1$s - Skep</title><style>%2$s</style></head>
      <body><main><h1>%1$s</h1><p class="muted">%3$s</p>
      <table class="timeline"><tr><th>Line<th>Statement<th>Outcome<th class="number">Time<th></tr>
      %4$s</table>
      %5$s</main></body></html>
      """;
  private static final int SUMMARY_LENGTH = 200;

  /** Only text is kept of a statement, so that a long run does not hold on to its plans. */
  private record Entry(
      int number, String line, String summary, Html status, Duration time, Html section) {}

  private final String title;
  private final Instant started = Instant.now();
  private final List<Entry> entries = new ArrayList<>();
  private int failures;
  private int warnings;

  public HtmlReport(String title) {
    this.title = title;
  }

  @Override
  public synchronized void accept(Outcome outcome) {
    failures += outcome.failure() == null ? 0 : 1;
    warnings += outcome.warnings().size();
    if (outcome.analysis() == null && outcome.failure() == null && outcome.warnings().isEmpty()) {
      return;
    }
    StatementSection section = new StatementSection(entries.size() + 1, outcome);
    String text = section.text();
    entries.add(
        new Entry(
            section.number(),
            outcome.position() == null ? "" : String.valueOf(outcome.position().line()),
            text.substring(0, Math.min(text.length(), SUMMARY_LENGTH)),
            section.status(),
            outcome.elapsed(),
            section.render()));
  }

  public synchronized void write(Path file) {
    long longest = entries.stream().mapToLong(entry -> entry.time().toNanos()).max().orElse(0);
    String facts =
        "Started %s. Time: %s. Statements: %d, failed: %d, warnings: %d."
            .formatted(
                started.truncatedTo(ChronoUnit.SECONDS),
                Figures.time(Duration.between(started, Instant.now())),
                entries.size(),
                failures,
                warnings);
    try (InputStream style = HtmlReport.class.getResourceAsStream("report.css")) {
      Html page =
          Html.of(
              PAGE,
              title,
              new Html(new String(style.readAllBytes(), StandardCharsets.UTF_8)),
              facts,
              Html.each(entries, entry -> timelineRow(entry, longest)),
              Html.each(entries, Entry::section));
      Files.write(file, page.markup().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw FileErrors.unwritable(file.toString(), e);
    }
  }

  private static Html timelineRow(Entry entry, long longest) {
    return Html.of(
        "<tr><td>%s<td class=\"summary\"><a href=\"#s%s\">%s</a><td>%s<td class=\"number\">%s"
            + "<td class=\"track\"><div class=\"bar\" style=\"width:%s%%\"></div></tr>\n",
        entry.line(),
        entry.number(),
        entry.summary(),
        entry.status(),
        Figures.time(entry.time()),
        100 * entry.time().toNanos() / Math.max(1, longest));
  }
}
