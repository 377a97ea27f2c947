package dev.skep.compiler.stage;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One job, for EXPLAIN and for reports.
 *
 * @param dependencies the jobs whose rows it reads
 * @param run null if the job was only planned
 */
public record JobSummary(
    int number, List<Integer> dependencies, List<PipelineSummary> pipelines, @Nullable Run run) {
  /**
   * A map, reduce or broadcast pipeline.
   *
   * @param operators from what it reads to where its rows go
   * @param sources generates its classes when asked, and gives them in order
   */
  public record PipelineSummary(
      String title, List<OperatorSummary> operators, Supplier<List<String>> sources) {}

  /**
   * One line of a pipeline. The figures are summed over the tasks, and are -1 unless measured.
   *
   * @param rows those that left the operator
   * @param nanos spent in the operator itself
   * @param read null unless it is a scan that was measured
   */
  public record OperatorSummary(
      String text,
      long rows,
      long estimatedRows,
      long nanos,
      long spilledBytes,
      @Nullable ScanSummary read) {
    public static OperatorSummary unmeasured(String text) {
      return new OperatorSummary(text, -1, -1, -1, -1, null);
    }
  }

  /**
   * What a scan took from its table.
   *
   * @param bytes as they lie in the files; 0 from a user's InputFormat, which does not tell
   * @param partitions those of which a file was opened
   * @param allPartitions -1 if the table is not partitioned
   */
  public record ScanSummary(long bytes, long partitions, long allPartitions) {}

  /**
   * How the job ran; the lists hold each task's time.
   *
   * @param changedPlan its output was so unlike the estimate that later jobs were planned again
   */
  public record Run(
      long millis,
      List<Long> mapMillis,
      List<Long> reduceMillis,
      Map<String, Long> counters,
      @Nullable String applicationId,
      boolean changedPlan) {}
}
