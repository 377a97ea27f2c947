package dev.skep.exec.operator;

import dev.skep.exec.function.WindowFrame;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * Adds a column for each call to rows that arrive sorted by partition and then by {@code orderBy}.
 */
public record WindowStep(
    List<DataType> types,
    List<Integer> partitionBy,
    List<SortColumn> orderBy,
    List<WindowStep.Call> calls,
    Step next)
    implements Step {

  /**
   * One window function.
   *
   * @param arguments the input column of each argument, constant or not
   * @param constants as in {@link CallSite}
   */
  public record Call(
      WindowFunction function,
      List<Integer> arguments,
      Map<Integer, Object> constants,
      DataType resultType,
      WindowFrame frame,
      boolean ignoreNulls)
      implements Serializable {}

  @Override
  public BatchSink open(TaskContext context) {
    return new WindowSink(this, context);
  }
}
