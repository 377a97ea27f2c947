package dev.skep.exec.operator;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.TableFunction;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a table function that may make rows after its input has ended, as a user's GenericUDTF can.
 * Those are joined to the last input row, as in Hive. The output is the input's columns and then
 * the function's.
 *
 * @param arguments the input column of each argument
 * @param constants as in {@link CallSite}
 * @param outer an input row that makes no rows is kept, with NULLs
 */
public record TableFunctionStep(
    List<DataType> types,
    TableFunction function,
    List<Integer> arguments,
    Map<Integer, Object> constants,
    boolean outer,
    Step next)
    implements Step {
  @Override
  public BatchSink open(TaskContext context) {
    return new Sink(this, context);
  }

  private static final class Sink implements BatchSink {
    private final TableFunctionStep step;
    private final TableFunction.RowGenerator generator;
    private final BatchSink next;
    private final Batch passed;
    private final Batch generated;
    private final long batchBytes;
    private long passedBytes;
    private Batch last;

    Sink(TableFunctionStep step, TaskContext context) {
      this.step = step;
      generator =
          step.function.generator(
              new CallSite(
                  step.function,
                  step.constants,
                  context.settings(),
                  context.warnings(),
                  context.taskIndex()));
      next = step.next.open(context);
      batchBytes = context.batchBytes();
      passed = Batch.allocate(step.types, 0);
      generated =
          Batch.allocate(step.function.resultType().fields().stream().map(Field::type).toList(), 0);
      last = Batch.allocate(step.types, 1);
      last.appendRow(Collections.nCopies(last.width(), null));
    }

    @Override
    public void accept(Batch batch) {
      @Nullable Object[] values = new Object[step.arguments.size()];
      for (int row = 0; row < batch.size(); row++) {
        for (int i = 0; i < values.length; i++) {
          values[i] = batch.column(step.arguments.get(i)).get(row);
        }
        Iterator<@Nullable Object[]> rows = generator.generate(values);
        emit(
            batch,
            row,
            step.outer && !rows.hasNext()
                ? Collections.singleton(new Object[generated.width()]).iterator()
                : rows);
      }
      last = batch.size() == 0 ? last : batch.copy(null, batch.size() - 1, 1);
      flush();
    }

    @Override
    public void finish() {
      emit(last, 0, generator.finish());
      flush();
      next.finish();
    }

    @Override
    public boolean wantsMore() {
      return next.wantsMore();
    }

    private void emit(Batch input, int row, Iterator<@Nullable Object[]> rows) {
      while (rows.hasNext()) {
        input.forEachSlice(null, row, 1, batchBytes, (from, count, bytes) -> passedBytes += bytes);
        passed.append(input, null, row, 1);
        generated.appendRow(Arrays.asList(rows.next()));
        if (generated.isFull(batchBytes - passedBytes)) {
          flush();
        }
      }
    }

    private void flush() {
      Vector[] columns = new Vector[passed.width() + generated.width()];
      Arrays.setAll(
          columns,
          i -> i < passed.width() ? passed.column(i) : generated.column(i - passed.width()));
      next.accept(new Batch(columns, passed.size()));
      passed.reset();
      passedBytes = 0;
      generated.reset();
    }
  }
}
