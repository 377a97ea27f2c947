package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.codegen.Pipeline;
import dev.skep.compiler.codegen.PipelineCompiler;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.compiler.stage.JobSummary.OperatorSummary;
import dev.skep.compiler.stage.JobSummary.PipelineSummary;
import dev.skep.compiler.stage.JoinFilter;
import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.VertexInput.ShuffleRead;
import dev.skep.compiler.stage.VertexOutput.BroadcastWrite;
import dev.skep.exec.shuffle.StoreStep;
import dev.skep.semantic.expression.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Describes stages as jobs, for EXPLAIN and for reports.
 *
 * @param compilers gives a compiler that shows each kernel's source to a consumer
 * @param numbers of the stages' jobs
 * @param readings null unless each operator was measured on its own
 */
record JobSummaries(
    Function<Consumer<String>, PipelineCompiler> compilers,
    Map<StageId, Integer> numbers,
    @Nullable MeterReadings readings) {

  /** The report is null if the stage was only planned. */
  JobSummary of(Stage stage, @Nullable StageReport report) {
    Meters meters = new Meters(stage, readings != null);
    Map<String, Long> counters = report == null ? Map.of() : report.counters();
    return new JobSummary(
        number(stage.id()),
        stage.reads().stream().map(this::number).sorted().toList(),
        stage.vertices().stream().map(each -> of(each, meters.first(each), counters)).toList(),
        report == null ? null : report.run());
  }

  private PipelineSummary of(Vertex vertex, int firstMeter, Map<String, Long> counters) {
    Pipeline pipeline = BroadcastState.bind(vertex, side -> new BroadcastState(side, List.of()));
    List<Column> filtered = vertex.filters().stream().map(JoinFilter::column).toList();
    List<String> lines = new ArrayList<>();
    lines.add(
        vertex.input().describe(this::number)
            + (filtered.isEmpty() ? "" : " with join filters on " + filtered));
    pipeline.operators().forEach(operator -> lines.add(operator.describe()));
    lines.add(vertex.output().describe());
    List<OperatorSummary> operators =
        IntStream.range(0, lines.size())
            .mapToObj(
                i ->
                    firstMeter < 0 || readings == null
                        ? OperatorSummary.unmeasured(lines.get(i))
                        : readings.of(lines.get(i), vertex, i, firstMeter, counters))
            .toList();
    return new PipelineSummary(
        title(vertex), operators, () -> code(pipeline, vertex.output().columns(), firstMeter));
  }

  private int number(StageId stage) {
    return Objects.requireNonNull(numbers.get(stage));
  }

  private static String title(Vertex vertex) {
    if (vertex.output() instanceof BroadcastWrite) {
      return "Broadcast";
    }
    return vertex.input() instanceof ShuffleRead ? "Reduce" : "Map";
  }

  private List<String> code(Pipeline pipeline, List<Column> output, int firstMeter) {
    List<String> sources = new ArrayList<>();
    compilers
        .apply(source -> sources.add(0, source))
        .compile(pipeline, output, new StoreStep(Column.types(output)), firstMeter);
    return sources;
  }
}
