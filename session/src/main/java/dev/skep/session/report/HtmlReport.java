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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Collects the outcomes of a run and writes them as a page that needs no script and no network. */
public final class HtmlReport {
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%1$s - Skep</title><style>%2$s</style></head>
      <body><main><h1>%1$s</h1><p>%3$s</p>
      %4$s%5$s%6$s%7$s%8$s%9$s</main></body></html>
      """;

  /** Past so many characters, quick statements that went well lose their jobs and lineage. */
  private static final long DETAIL_CHARACTERS = 8 << 20;

  private static final Duration QUICK = Duration.ofSeconds(10);

  /** A list this short is not worth a fold of its own. */
  private static final int OPEN_STATEMENTS = 20;

  private final String title;
  private final Instant started = Instant.now();
  private final List<ReportEntry> entries = new ArrayList<>();
  private long characters;

  public HtmlReport(String title) {
    this.title = title;
  }

  /**
   * Takes outcomes, on any thread.
   *
   * @param value of a backfill, such as "day=2024-03-01"; empty outside one
   */
  public Consumer<Outcome> forValue(String value) {
    return outcome -> add(value, outcome);
  }

  public synchronized void write(Path file) {
    Findings findings = new Findings(entries);
    try (InputStream style = HtmlReport.class.getResourceAsStream("report.css")) {
      Html page =
          Html.of(
              PAGE,
              title,
              new Html(new String(style.readAllBytes(), StandardCharsets.UTF_8)),
              facts(),
              findings.failures(),
              findings.warnings(),
              findings.slowest(),
              new Timeline(entries).render(),
              new TableGraph(entries).render(),
              Html.section("All statements", statements()));
      Files.write(file, page.markup().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw FileErrors.unwritable(file.toString(), e);
    }
  }

  private synchronized void add(String value, Outcome outcome) {
    Verdict verdict = Verdict.of(outcome);
    boolean plain = verdict.compareTo(Verdict.OK) <= 0;
    if (outcome.analysis() == null && verdict == Verdict.OK && !takesTime(outcome)) {
      return;
    }
    StatementSection section = new StatementSection(outcome);
    boolean brief =
        characters > DETAIL_CHARACTERS && plain && outcome.elapsed().compareTo(QUICK) < 0;
    Html markup = brief ? section.brief() : section.render();
    characters += markup.markup().length();
    entries.add(ReportEntry.of(entries.size() + 1, value, outcome, markup));
  }

  /** A SET is not worth a line, but a slow dfs or shell command would leave a gap in time. */
  private static boolean takesTime(Outcome outcome) {
    return outcome.elapsed().toMillis() >= 500;
  }

  private Html facts() {
    long values =
        entries.stream().map(ReportEntry::value).filter(each -> !each.isEmpty()).distinct().count();
    return Html.of(
        "%s%s <span class=\"muted\">in %s, from %s</span>",
        values == 0 ? "" : Html.count(values, "value") + ", ",
        tally(entries),
        Figures.time(Duration.between(started, Instant.now())),
        started.truncatedTo(ChronoUnit.SECONDS));
  }

  private static Html tally(List<ReportEntry> some) {
    StringJoiner parts = new StringJoiner(", ");
    parts.add(Html.count(some.size(), "statement"));
    for (Verdict verdict : List.of(Verdict.FAILED, Verdict.WARNED, Verdict.SKIPPED)) {
      long count = some.stream().filter(entry -> entry.verdict() == verdict).count();
      if (count > 0) {
        String word = verdict == Verdict.WARNED ? "with warnings" : verdict.style();
        parts.add(
            Html.of("<span class=\"%s\">%s %s</span>", verdict.style(), count, word).markup());
      }
    }
    return new Html(parts.toString());
  }

  private Html statements() {
    Map<String, List<ReportEntry>> byValue =
        entries.stream()
            .collect(
                Collectors.groupingBy(ReportEntry::value, LinkedHashMap::new, Collectors.toList()));
    return Html.each(
        byValue.entrySet(),
        group ->
            Html.of(
                "<details class=\"list\"%s><summary>%s%s</summary>\n%s</details>\n",
                entries.size() <= OPEN_STATEMENTS ? " open" : "",
                group.getKey().isEmpty() ? "" : group.getKey() + ": ",
                tally(group.getValue()),
                Html.each(group.getValue(), ReportEntry::folded)));
  }
}
