package dev.skep.session.report;

import dev.skep.compiler.explain.Figures;
import dev.skep.exec.error.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** What opens the report: the failures, the warnings and the slowest statements. */
record Findings(List<ReportEntry> entries) {
  private static final int FAILURES_SHOWN = 5;
  private static final int SUBJECTS_SHOWN = 8;
  private static final int PLACES_SHOWN = 6;
  private static final int SLOWEST_SHOWN = 10;

  private record Occurrence(ReportEntry entry, Warning warning) {}

  Html failures() {
    List<ReportEntry> failed = entries.stream().filter(each -> each.failure() != null).toList();
    return Html.section(
        "Failed",
        someOf(
            failed,
            FAILURES_SHOWN,
            entry ->
                Html.of(
                    "<p class=\"line\">%s<code>%s</code></p><pre class=\"error\">%s</pre>\n",
                    entry.link(), entry.summary(), Objects.requireNonNull(entry.failure()))));
  }

  /** Each subject once, since a script repeats its mistakes. */
  Html warnings() {
    Map<String, List<Occurrence>> bySubject = new LinkedHashMap<>();
    for (ReportEntry entry : entries) {
      for (Warning warning : entry.warnings()) {
        bySubject
            .computeIfAbsent(warning.subject(), subject -> new ArrayList<>())
            .add(new Occurrence(entry, warning));
      }
    }
    return Html.section(
        "Warnings", someOf(List.copyOf(bySubject.values()), SUBJECTS_SHOWN, Findings::subject));
  }

  Html slowest() {
    List<ReportEntry> slowest =
        entries.stream()
            .filter(entry -> entry.verdict() != Verdict.SKIPPED)
            .sorted(Comparator.comparing(ReportEntry::time).reversed())
            .limit(SLOWEST_SHOWN)
            .toList();
    if (slowest.isEmpty()) {
      return Html.NONE;
    }
    long all = Math.max(1, entries.stream().mapToLong(entry -> entry.time().toNanos()).sum());
    long longest = Math.max(1, slowest.get(0).time().toNanos());
    return Html.section(
        "Slowest statements",
        Html.of(
            "<table class=\"slowest\"><tr><th>Line<th>Statement<th class=\"number\">Time"
                + "<th class=\"number\">Share<th></tr>\n%s</table>",
            Html.each(
                slowest,
                entry ->
                    Html.of(
                        "<tr><td>%s<td class=\"summary\"><code>%s</code><td class=\"number\">%s"
                            + "<td class=\"number\">%s%%<td class=\"track\">"
                            + "<div class=\"bar %s\" style=\"width:%s%%\"></div></tr>\n",
                        entry.link(),
                        entry.summary(),
                        Figures.time(entry.time()),
                        Math.round(100.0 * entry.time().toNanos() / all),
                        entry.verdict().style(),
                        100 * entry.time().toNanos() / longest))));
  }

  private static Html subject(List<Occurrence> occurrences) {
    Warning first = occurrences.get(0).warning();
    long times = occurrences.stream().mapToLong(each -> each.warning().count()).sum();
    return Html.of(
        "<div class=\"warning\"><p><b>%s</b> <span class=\"muted\">%s</span>"
            + " <code>%s</code></p><div class=\"places\">%s</div></div>\n",
        first.subject(),
        times == 1
            ? ""
            : Html.count(times, "time")
                + " in "
                + Html.count(occurrences.size(), "statement")
                + ", first:",
        first.example(),
        someOf(occurrences, PLACES_SHOWN, each -> Html.of("%s ", each.entry().link())));
  }

  /** The first few, and the others folded. */
  private static <T> Html someOf(List<T> items, int shown, Function<T, Html> render) {
    return items.size() <= shown + 1
        ? Html.each(items, render)
        : Html.of(
            "%s<details class=\"more\"><summary>%s more</summary>%s</details>",
            Html.each(items.subList(0, shown), render),
            items.size() - shown,
            Html.each(items.subList(shown, items.size()), render));
  }
}
