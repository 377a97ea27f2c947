package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.stage.JobSummary.OperatorSummary;
import dev.skep.compiler.stage.JobSummary.ScanSummary;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.VertexInput.TableScan;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.kernel.MeterStep.Measure;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.plan.Operator;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Turns the counters of {@link Meters} into each operator's figures, beside what was expected. */
record MeterReadings(Estimator estimator, TableFiles files) {
  /**
   * A vertex's lines are its input, its operators and its output. A meter stands after each but the
   * last.
   */
  OperatorSummary of(
      String text, Vertex vertex, int line, int firstMeter, Map<String, Long> counters) {
    int before = firstMeter + line - 1;
    boolean last = line == vertex.operators().size() + 1;
    ToLongFunction<Measure> own =
        measure ->
            line == 0
                ? -1
                : counters.getOrDefault(measure.at(before), 0L)
                    - (last ? 0 : counters.getOrDefault(measure.at(before + 1), 0L));
    Operator node = vertex.nodes().get(line);
    return new OperatorSummary(
        text,
        counters.getOrDefault(Measure.ROWS.at(last ? before : before + 1), 0L),
        node == null ? -1 : Math.round(estimator.rows(node)),
        line == 0
            ? counters.getOrDefault(Measure.NANOS_BEFORE.at(firstMeter), 0L)
            : own.applyAsLong(Measure.NANOS),
        own.applyAsLong(Measure.SPILLED_BYTES),
        line == 0 && vertex.input() instanceof TableScan input
            ? read(input.scan().table(), firstMeter, counters)
            : null);
  }

  private ScanSummary read(Table table, int meter, Map<String, Long> counters) {
    String partition = Measure.PARTITION.at(meter);
    return new ScanSummary(
        counters.getOrDefault(Measure.BYTES_READ.at(meter), 0L),
        counters.keySet().stream().filter(name -> name.startsWith(partition)).count(),
        table.isPartitioned() ? files.partitions(table, values -> true).size() : -1);
  }
}
