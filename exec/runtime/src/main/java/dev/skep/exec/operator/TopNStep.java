package dev.skep.exec.operator;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps the first {@code count} rows of each partition, and passes them on ordered by the partition
 * columns (ascending, NULL first) and then by the keys.
 *
 * @param withTies also keeps the rows that tie with the last one kept
 * @param partial for use before a shuffle: may pass on more rows, in any order, and never spills
 */
public record TopNStep(
    List<DataType> types,
    List<Integer> partitionBy,
    List<SortColumn> keys,
    long count,
    boolean withTies,
    boolean partial,
    Step next)
    implements Step {

  public TopNStep(
      List<DataType> types,
      List<Integer> partitionBy,
      List<SortColumn> keys,
      long count,
      boolean withTies,
      Step next) {
    this(types, partitionBy, keys, count, withTies, false, next);
  }

  @Override
  public BatchSink open(TaskContext context) {
    return count == 0 ? new LimitStep(0, 0, next).open(context) : new TopNSink(this, context);
  }

  List<SortColumn> outputOrder() {
    return Stream.concat(SortColumn.grouping(partitionBy).stream(), keys.stream()).toList();
  }
}
