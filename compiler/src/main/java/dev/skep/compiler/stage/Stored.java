package dev.skep.compiler.stage;

import dev.skep.compiler.codegen.Pipeline;
import dev.skep.exec.job.Dataset;
import dev.skep.exec.kernel.RuntimeFilter;
import dev.skep.exec.kernel.SampleStep;
import dev.skep.semantic.expression.Column;
import java.util.List;

/**
 * The rows that a finished job left.
 *
 * @param samples what the job's tasks sampled, if they were asked to
 * @param shared read by several fragments, and so kept until the statement ends
 */
record Stored(
    int job,
    List<Column> columns,
    Dataset dataset,
    List<SampleStep.Sample> samples,
    boolean shared) {
  Fragment.Maps read(List<RuntimeFilter> filters) {
    return Fragment.Maps.of(
        new Fragment.Branch(
            "Read job " + job, dataset.sources(), this, new Pipeline(columns, filters, List.of())));
  }

  Fragment.Maps read() {
    return read(List.of());
  }

  Stored keptUntilTheEnd() {
    return new Stored(job, columns, dataset, samples, true);
  }

  /** Called when the job that read the rows is done. */
  void consumed() {
    if (!shared) {
      dataset.release().run();
    }
  }
}
