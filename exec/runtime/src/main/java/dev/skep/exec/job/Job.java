package dev.skep.exec.job;

import dev.skep.exec.task.Step;
import dev.skep.exec.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Map pipelines, and perhaps a shuffle with a reduce pipeline.
 *
 * @param number from 1, within the statement
 * @param storedTypes the columns that the last phase stores; null if it writes a target's files
 * @param broadcasts what the tasks read whole, which a cluster copies to each machine
 * @param outputs the {@link Step#locations} of the step that writes
 * @param inClient the job only finishes a query's result, and need not go to a cluster
 */
public record Job(
    int number,
    List<MapInput> maps,
    @Nullable Reduce reduce,
    @Nullable List<DataType> storedTypes,
    List<Broadcast> broadcasts,
    List<String> outputs,
    boolean inClient)
    implements Serializable {

  /** Each task of the last phase then makes files of its own, so they should be few and large. */
  public boolean writesFiles() {
    return storedTypes == null;
  }

  /** The numbers of the jobs whose {@link PendingRows} this one reads. */
  public List<Integer> awaited() {
    return maps.stream().flatMap(map -> map.pending().stream()).map(PendingRows::job).toList();
  }

  /** This job, reading the stored rows of one that it awaited. */
  public Job reading(int job, Dataset rows) {
    List<MapInput> bound =
        maps.stream()
            .map(
                map ->
                    map.pending().filter(pending -> pending.job() == job).isPresent()
                        ? new MapInput(rows.sources(), map.step(), map.divisible())
                        : map)
            .toList();
    return new Job(number, bound, reduce, storedTypes, broadcasts, outputs, inClient);
  }

  public long weight() {
    return maps.stream().mapToLong(MapInput::weight).sum();
  }
}
