package dev.skep.exec.kernel;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.util.Arrays;
import java.util.List;

/**
 * A generated pipeline.
 *
 * @param filters joins' filters on the input's columns
 */
public record KernelStep(
    CompiledClass code,
    List<Resource> resources,
    List<RuntimeFilter> filters,
    KernelOutput.Factory terminal,
    Step next)
    implements Step {
  @Override
  public Kernel open(TaskContext context) {
    Object[] references = new Object[resources.size()];
    Arrays.setAll(references, i -> resources.get(i).open(context));
    BatchSink downstream = next.open(context);
    Kernel kernel = code.instantiate();
    kernel.start(
        references,
        new RowSelection(filters, references, context),
        terminal.open(context, downstream),
        downstream,
        context);
    return kernel;
  }
}
