package dev.skep.exec.write;

import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.PartitionValues;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The directories and buckets that one task meets. Rows are looked up by their raw values, so text
 * is made only once for each distinct key.
 */
final class PartitionBuckets implements Destinations {
  private final FileSink sink;
  private final TaskContext context;
  private final List<PartitionBucket> all = new ArrayList<>();
  private final Map<PartitionBucket, Integer> numbers = new HashMap<>();
  private final Set<List<String>> partitions = new HashSet<>();

  /** A key is the dynamic columns and then the bucket. */
  private final KeyNumbers keys;

  /** NULL and the empty string are two keys of one destination. */
  private int[] destinationsByKey = new int[16];

  private int keyCount;
  private int[] buckets = {};
  private final LongVector bucketColumn = new LongVector(PrimitiveType.INT, 0);

  PartitionBuckets(FileSink sink, TaskContext context) {
    this.sink = sink;
    this.context = context;
    this.keys =
        new KeyNumbers(
            Stream.<DataType>concat(
                    sink.dynamicColumns().stream().map(Field::type), Stream.of(PrimitiveType.INT))
                .toList());
  }

  @Override
  public List<DataType> rowTypes() {
    return sink.rowTypes();
  }

  @Override
  public int storedColumns() {
    return sink.schema().size();
  }

  @Override
  public boolean isSingle() {
    return sink.dynamicColumns().isEmpty() && sink.buckets() == null;
  }

  @Override
  public int size() {
    return all.size();
  }

  @Override
  public BatchSink open(int number) {
    return new OpenFile(
        sink, isSingle() ? new PartitionBucket(List.of(), 0) : all.get(number), context);
  }

  @Override
  public void assign(Batch batch, int[] assigned) {
    int dynamic = sink.dynamicColumns().size();
    Vector[] columns = new Vector[dynamic + 1];
    Arrays.setAll(columns, i -> i < dynamic ? batch.column(storedColumns() + i) : bucketColumn);
    assignBuckets(batch);
    for (int row = 0; row < batch.size(); row++) {
      int key = keys.numberOf(columns, row);
      if (key == keyCount) {
        addKey(columns, row);
      }
      assigned[row] = destinationsByKey[key];
    }
  }

  private void assignBuckets(Batch batch) {
    bucketColumn.ensureCapacity(batch.size());
    BucketLayout layout = sink.buckets();
    if (layout != null) {
      if (buckets.length < batch.size()) {
        buckets = new int[batch.size()];
      }
      layout.assign(batch, buckets);
      for (int row = 0; row < batch.size(); row++) {
        bucketColumn.values[row] = buckets[row];
      }
    }
  }

  private void addKey(Vector[] columns, int row) {
    ZoneId zone = context.settings().get(CoreSettings.TIME_ZONE);
    List<String> values =
        Arrays.stream(columns, 0, columns.length - 1)
            .map(each -> PartitionValues.print(each.get(row), each.type, zone))
            .toList();
    partitions.add(values);
    sink.checkPartitionCount(partitions.size(), context.settings());
    PartitionBucket destination = new PartitionBucket(values, (int) bucketColumn.values[row]);
    if (numbers.putIfAbsent(destination, all.size()) == null) {
      all.add(destination);
    }
    if (keyCount == destinationsByKey.length) {
      destinationsByKey = Arrays.copyOf(destinationsByKey, 2 * keyCount);
    }
    destinationsByKey[keyCount++] = Objects.requireNonNull(numbers.get(destination));
  }
}
