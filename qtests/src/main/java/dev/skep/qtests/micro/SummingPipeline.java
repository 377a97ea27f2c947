package dev.skep.qtests.micro;

import dev.skep.compiler.codegen.GroupOperator;
import dev.skep.compiler.codegen.KernelCache;
import dev.skep.compiler.codegen.Pipeline;
import dev.skep.compiler.codegen.PipelineCompiler;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Rows;
import java.nio.file.Path;
import java.util.List;

/** A compiled pipeline that ends in {@code sum(value) GROUP BY keys}. */
final class SummingPipeline {
  private static final String TOTAL = "total";

  private final TaskEnvironment environment =
      new TaskEnvironment(
          Settings.EMPTY,
          new MemoryBudget(1L << 30),
          () -> Path.of(System.getProperty("java.io.tmpdir")),
          () -> false);
  private final Step first;

  SummingPipeline(Pipeline input, List<Column> keys, Column value) {
    AggregateFunction sum =
        FunctionRegistry.builtIn()
            .aggregate("sum", List.of(Argument.of(value.type())), Settings.EMPTY);
    AggregateCall call = AggregateCall.of(sum, List.of(value));
    GroupOperator partial =
        GroupOperator.partial(
            new Aggregate(keys, List.of(call), new Rows(input.input(), List.of())));
    first =
        new PipelineCompiler(new KernelCache(), Settings.EMPTY, new Warnings(true), source -> {})
            .compile(
                input.then(partial).then(partial.finalHalf()),
                List.of(call.column()),
                Total::new,
                -1);
  }

  /** Runs one task, and gives the total of the groups' sums plus their number. */
  long run(List<Batch> batches) {
    try (TaskContext context = new TaskContext(environment, 0, "benchmark")) {
      BatchSink sink = first.open(context);
      batches.forEach(sink::accept);
      sink.finish();
      return context.counted(TOTAL);
    }
  }

  private record Total(TaskContext context) implements BatchSink {
    @Override
    public void accept(Batch batch) {
      long[] sums = ((LongVector) batch.column(0)).values;
      long total = batch.size();
      for (int row = 0; row < batch.size(); row++) {
        total += sums[row];
      }
      context.count(TOTAL, total);
    }

    @Override
    public void finish() {}
  }
}
