package dev.skep.session.report;

import dev.skep.compiler.explain.ColumnNumbers;
import dev.skep.compiler.explain.Figures;
import dev.skep.compiler.explain.JobText;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.hooks.Analysis;
import dev.skep.hooks.ColumnLineage;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.session.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One statement's part of the report: its text, problems, jobs and lineage. */
record StatementSection(Outcome outcome) {
  /**
   * A phase is called skewed when its slowest task takes this many times the median, and a while.
   */
  private static final double SKEW = 3;

  private static final long NOTICEABLE_MILLIS = 1000;

  Html render() {
    return Html.of("%s%s%s", brief(), jobs(outcome.jobs().get()), lineage(analysis().lineage()));
  }

  /** Without the jobs and the lineage, which are most of its size. */
  Html brief() {
    Position position = outcome.position();
    SkepException failure = outcome.failure();
    return Html.of(
        "<p class=\"muted\">%s, %s%s</p><pre>%s</pre>%s%s%s%s",
        Objects.toString(position, ""),
        Objects.requireNonNullElse(outcome.skipped(), Figures.time(outcome.elapsed())),
        rows(),
        position == null ? "" : position.source().text(),
        failure == null ? Html.NONE : Html.of("<pre class=\"error\">%s</pre>", failure.describe()),
        Html.each(outcome.warnings(), warning -> Html.of("<p class=\"warning\">%s</p>", warning)),
        entities("Reads", analysis().inputs()),
        entities("Writes", analysis().outputs()));
  }

  private Analysis analysis() {
    return Objects.requireNonNullElse(outcome.analysis(), Analysis.UNKNOWN);
  }

  private static Html entities(String verb, List<Entity> entities) {
    List<String> names =
        entities.stream()
            .filter(entity -> entity.kind() != Entity.Kind.PARTITION)
            .map(Entity::name)
            .toList();
    int partitions = entities.size() - names.size();
    return entities.isEmpty()
        ? Html.NONE
        : Html.of(
            "<p><b>%s</b> %s%s</p>",
            verb,
            String.join(", ", names),
            partitions == 0 ? "" : " (partitions: " + partitions + ")");
  }

  private static Html jobs(List<JobSummary> jobs) {
    return jobs.isEmpty()
        ? Html.NONE
        : Html.of(
            "<h3>Jobs</h3><div class=\"scroll\">%s</div><table><tr><th>Job<th>Phase"
                + "<th class=\"number\">Tasks<th class=\"number\">Median<th class=\"number\">Slowest"
                + "<th class=\"number\">Skew<th>Counters</tr>%s</table>"
                + "<details><summary>Operators</summary><pre>%s</pre></details>",
            new JobGraph(jobs).render(),
            Html.each(jobs, StatementSection::phases),
            String.join("\n", ColumnNumbers.renumber(JobText.lines(jobs, false))));
  }

  private static Html phases(JobSummary job) {
    JobSummary.Run run = job.run();
    if (run == null) {
      return Html.NONE;
    }
    String counters =
        new TreeMap<>(run.counters())
            .entrySet().stream()
                .filter(each -> each.getValue() != 0)
                .map(each -> String.format(Locale.ROOT, "%s: %,d", each.getKey(), each.getValue()))
                .collect(Collectors.joining("; "));
    return Html.of(
        "%s%s",
        phase(job.number(), "map", run.mapMillis(), counters),
        phase(job.number(), "reduce", run.reduceMillis(), ""));
  }

  private static Html phase(int job, String name, List<Long> taskMillis, String counters) {
    if (taskMillis.isEmpty()) {
      return Html.NONE;
    }
    List<Long> sorted = taskMillis.stream().sorted().toList();
    long median = sorted.get((sorted.size() - 1) / 2);
    long slowest = sorted.get(sorted.size() - 1);
    double skew = (double) Math.max(1, slowest) / Math.max(1, median);
    return Html.of(
        "<tr><td>%s<td>%s<td class=\"number\">%s<td class=\"number\">%s<td class=\"number\">%s"
            + "<td class=\"number%s\">%s<td class=\"muted\">%s</tr>",
        job,
        name,
        sorted.size(),
        Figures.time(Duration.ofMillis(median)),
        Figures.time(Duration.ofMillis(slowest)),
        skew >= SKEW && slowest >= NOTICEABLE_MILLIS ? " warned" : "",
        String.format(Locale.ROOT, "%.1f×", skew),
        counters);
  }

  private static Html lineage(List<ColumnLineage> columns) {
    return columns.isEmpty()
        ? Html.NONE
        : Html.of(
            "<details open><summary>Lineage</summary>"
                + "<table><tr><th>Target<th>Column<th>Made of</tr>%s</table></details>",
            Html.each(
                columns,
                column ->
                    Html.of(
                        "<tr><td>%s<td>%s<td>%s</tr>",
                        column.target(),
                        column.column(),
                        column.origins().isEmpty()
                            ? Html.of("<span class=\"muted\">no column</span>")
                            : column.origins().stream()
                                .map(ColumnLineage.Origin::toString)
                                .distinct()
                                .collect(Collectors.joining(", ")))));
  }

  private String rows() {
    Long changed = outcome.rowsChanged();
    if (changed != null) {
      return ", " + Figures.rows(changed) + " changed";
    } else if (outcome.rowsWritten() > 0) {
      return ", " + Figures.rows(outcome.rowsWritten()) + " written";
    }
    return outcome.rows() == 0 ? "" : ", " + Figures.rows(outcome.rows()) + " returned";
  }
}
