package dev.skep.exec.tez;

import dev.skep.exec.cluster.Diagnostics;
import dev.skep.exec.cluster.JobFiles;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.job.Dataset;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobResult;
import dev.skep.exec.job.Source;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.tez.master.TaskMessage;
import dev.skep.exec.tez.task.PhaseOutcome;
import dev.skep.exec.tez.task.VertexPlan;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tez.dag.api.client.DAGStatus;

/** Reads what a graph that has ended left in its folder. */
record GraphResults(DagWriter.Round round, Settings settings) {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final long POLL_MILLIS = 3;
  private static final Pattern FAILURE = Pattern.compile("failure ([0-9a-f-]{36})");

  /** The application master may call a graph done a moment before it has written the results. */
  List<JobResult> results(List<Job> jobs, String application, BooleanSupplier cancelled)
      throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    for (long pause = POLL_MILLIS; !volume().exists(round.results()); pause += pause / 3) {
      if (cancelled.getAsBoolean() || Instant.now().isAfter(deadline)) {
        throw new IOException(application + " did not write " + round.results());
      }
      Thread.sleep(Math.min(pause, 500));
    }
    List<PhaseOutcome> outcomes = new ArrayList<>();
    for (TaskMessage.Finished task :
        Serialized.readReport(volume().readAll(round.results()), TaskMessage.Finished[].class)) {
      outcomes.addAll(List.of(Serialized.readReport(task.outcome(), PhaseOutcome[].class)));
    }
    outcomes.sort(Comparator.comparingInt(PhaseOutcome::task));
    return jobs.stream().map(job -> result(job, outcomes, application)).toList();
  }

  /** The last error of the task that Tez blames, or else what Tez knows. */
  SkepException failure(DAGStatus status, String what) throws IOException {
    String diagnostics = String.join("\n", status.getDiagnostics());
    List<String> names =
        FAILURE.matcher(diagnostics).results().map(match -> match.group(1)).toList();
    for (int i = names.size() - 1; i >= 0; i--) {
      String path = Locations.child(VertexPlan.failures(round.folder()), names.get(i));
      if (volume().exists(path)) {
        return Serialized.readReport(volume().readAll(path), SkepException.class);
      }
    }
    return ErrorCode.JOB_FAILED.raise(
        what,
        Diagnostics.summarize(diagnostics.replaceAll("], TaskAttempt \\d+ \\w+, info=\\[", "\n")));
  }

  private JobResult result(Job job, List<PhaseOutcome> outcomes, String application) {
    Map<Boolean, List<PhaseOutcome>> phases =
        outcomes.stream()
            .filter(each -> each.job() == job.number())
            .collect(Collectors.partitioningBy(PhaseOutcome::reducing));
    List<PhaseOutcome> last = phases.getOrDefault(job.reduce() != null, List.of());
    List<Source> sources = last.stream().flatMap(each -> Stream.ofNullable(each.stored())).toList();
    Dataset stored =
        new Dataset(
            Objects.requireNonNullElse(job.storedTypes(), List.of()),
            sources,
            last.stream().mapToLong(PhaseOutcome::rows).sum(),
            last.stream().mapToLong(PhaseOutcome::bytes).sum(),
            () -> {
              if (JobFiles.paths(sources.stream()).findAny().isPresent()) {
                volume().delete(VertexPlan.rows(round.folder(), job.number()));
              }
            });
    return new JobResult(
        stored,
        tasks(phases.getOrDefault(false, List.of())),
        tasks(phases.getOrDefault(true, List.of())),
        application);
  }

  private static List<JobResult.TaskResult> tasks(List<PhaseOutcome> phase) {
    return phase.stream()
        .map(each -> new JobResult.TaskResult(each.report(), each.millis()))
        .toList();
  }

  private Volume volume() {
    return Volume.of(round.folder(), settings);
  }
}
