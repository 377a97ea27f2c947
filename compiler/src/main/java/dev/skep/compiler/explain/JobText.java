package dev.skep.compiler.explain;

import dev.skep.compiler.stage.JobSummary;
import dev.skep.compiler.stage.JobSummary.OperatorSummary;
import dev.skep.compiler.stage.JobSummary.PipelineSummary;
import dev.skep.semantic.expression.Expressions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Jobs, their pipelines and their operators, with figures where they have run. */
public final class JobText {
  private JobText() {}

  public static List<String> lines(List<JobSummary> jobs, boolean withCode) {
    List<String> lines = new ArrayList<>();
    for (JobSummary job : jobs) {
      lines.add(heading(job));
      JobSummary.Run run = job.run();
      // On one machine the operators' own figures say it all.
      if (run != null && run.applicationId() != null && !run.counters().isEmpty()) {
        StringJoiner counters = new StringJoiner(", ", "  Counters: ", "");
        run.counters().forEach((name, value) -> counters.add(name + " " + value));
        lines.add(counters.toString());
      }
      for (PipelineSummary pipeline : job.pipelines()) {
        lines.add("  " + pipeline.title());
        pipeline.operators().forEach(operator -> lines.add("    " + describe(operator)));
        if (withCode) {
          pipeline
              .sources()
              .get()
              .forEach(source -> lines.addAll(source.indent(6).lines().toList()));
        }
      }
    }
    return jobs.isEmpty() ? List.of("No job is needed.") : lines;
  }

  private static String heading(JobSummary job) {
    String after =
        job.dependencies().isEmpty() ? "" : ", after " + Expressions.join(job.dependencies(), ", ");
    JobSummary.Run run = job.run();
    return "Job " + job.number() + after + (run == null ? "" : "  (" + describe(run) + ")");
  }

  private static String describe(JobSummary.Run run) {
    return "%s, tasks: %d map, %d reduce%s%s"
        .formatted(
            Figures.time(Duration.ofMillis(run.millis())),
            run.mapMillis().size(),
            run.reduceMillis().size(),
            run.applicationId() == null ? "" : ", " + run.applicationId(),
            run.changedPlan() ? "; its output changed the plan" : "");
  }

  private static String describe(OperatorSummary operator) {
    StringJoiner figures = new StringJoiner(", ", "  (", ")").setEmptyValue("");
    if (operator.rows() >= 0) {
      figures.add(Figures.rows(operator.rows()));
    }
    if (operator.nanos() >= 0) {
      figures.add(Figures.time(Duration.ofNanos(operator.nanos())));
    }
    if (operator.spilledBytes() > 0) {
      figures.add(Figures.bytes(operator.spilledBytes()) + " spilled");
    }
    return operator.text() + background(operator) + figures;
  }

  /** What was read and what was expected. The estimate comes last, next to the actual rows. */
  private static String background(OperatorSummary operator) {
    StringJoiner figures = new StringJoiner(", ", "  (", ")").setEmptyValue("");
    JobSummary.ScanSummary read = operator.read();
    if (read != null && read.allPartitions() >= 0) {
      figures.add(
          String.format(
              Locale.ROOT, "%,d of %,d partitions", read.partitions(), read.allPartitions()));
    }
    if (read != null && read.bytes() > 0) {
      figures.add(Figures.bytes(read.bytes()) + " read");
    }
    if (operator.estimatedRows() >= 0) {
      figures.add("estimated " + Figures.rows(operator.estimatedRows()));
    }
    return figures.toString();
  }
}
