package dev.skep.session.report;

import dev.skep.compiler.explain.Figures;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * When each statement ran. Those that overlap lie in lanes of their own, and each value of a
 * backfill has a row.
 */
final class Timeline {
  private static final int MOST_TICKS = 10;

  /** The share of the run that a bar needs to hold a few letters. */
  private static final double LABELLED = 0.035;

  /** Round steps for the axis, in milliseconds. */
  private static final long[] STEPS = {
    1,
    2,
    5,
    10,
    20,
    50,
    100,
    200,
    500,
    1_000,
    2_000,
    5_000,
    10_000,
    30_000,
    60_000,
    120_000,
    300_000,
    600_000,
    1_800_000,
    3_600_000,
    7_200_000,
    21_600_000,
    86_400_000
  };

  private final Map<String, List<List<ReportEntry>>> lanesByValue = new LinkedHashMap<>();
  private final Instant start;
  private final Duration span;

  Timeline(List<ReportEntry> entries) {
    List<ReportEntry> ran =
        entries.stream()
            .filter(entry -> entry.verdict() != Verdict.SKIPPED)
            .sorted(Comparator.comparing(ReportEntry::started))
            .toList();
    start = ran.isEmpty() ? Instant.EPOCH : ran.get(0).started();
    span =
        Duration.between(
            start, ran.stream().map(ReportEntry::ended).max(Instant::compareTo).orElse(start));
    ran.forEach(this::place);
  }

  Html render() {
    if (lanesByValue.isEmpty()) {
      return Html.NONE;
    }
    boolean backfill = lanesByValue.keySet().stream().anyMatch(value -> !value.isEmpty());
    return Html.section(
        "Timeline",
        Html.of(
            "<p class=\"muted\">A bar is a statement; point at it for its text. Those that ran at"
                + " once lie below one another.</p><div class=\"timeline%s\"><span></span><div class=\"axis\">%s</div>\n%s</div>",
            backfill ? " backfill" : "",
            axis(),
            Html.each(
                lanesByValue.entrySet(),
                row ->
                    Html.of(
                        "<span>%s</span><div>%s</div>\n",
                        row.getKey(), Html.each(row.getValue(), this::lane)))));
  }

  private void place(ReportEntry entry) {
    List<List<ReportEntry>> lanes =
        lanesByValue.computeIfAbsent(entry.value(), value -> new ArrayList<>());
    for (List<ReportEntry> lane : lanes) {
      if (!lane.get(lane.size() - 1).ended().isAfter(entry.started())) {
        lane.add(entry);
        return;
      }
    }
    lanes.add(new ArrayList<>(List.of(entry)));
  }

  private Html lane(List<ReportEntry> entries) {
    return Html.of("<div class=\"lane\">%s</div>", Html.each(entries, this::bar));
  }

  private Html bar(ReportEntry entry) {
    String label =
        entry.writes().isEmpty()
            ? entry.summary()
            : entry.writes().get(0).replaceFirst(".*[./]", "");
    return Html.of(
        "<a href=\"#s%s\" class=\"%s\" style=\"left:%s;width:%s\" title=\"%s, %s\n%s\">%s</a>",
        entry.number(),
        entry.verdict().style(),
        percent(Duration.between(start, entry.started())),
        percent(entry.time()),
        entry.name(),
        Figures.time(entry.time()),
        entry.summary(),
        share(entry.time()) < LABELLED ? "" : label);
  }

  private Html axis() {
    long millis = span.toMillis();
    long step =
        LongStream.of(STEPS)
            .filter(each -> each * MOST_TICKS > millis)
            .findFirst()
            .orElse(millis / MOST_TICKS);
    return Html.each(
        // The label of a tick at the very end would not fit.
        LongStream.iterate(0, at -> at <= millis * 0.95, at -> at + step).boxed().toList(),
        at ->
            Html.of(
                "<span style=\"left:%s\">%s</span>",
                percent(Duration.ofMillis(at)), tick(at, step)));
  }

  private static String tick(long millis, long step) {
    if (step >= 3_600_000) {
      return millis / 3_600_000 + " h";
    }
    return step >= 60_000
        ? millis / 60_000 + " min"
        : BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s";
  }

  private double share(Duration time) {
    return (double) time.toNanos() / Math.max(1, span.toNanos());
  }

  private String percent(Duration time) {
    return String.format(Locale.ROOT, "%.2f%%", 100 * share(time));
  }
}
