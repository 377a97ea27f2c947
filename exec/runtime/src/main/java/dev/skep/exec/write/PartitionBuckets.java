package dev.skep.exec.write;

import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.PartitionValues;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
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
import org.jspecify.annotations.Nullable;

/**
 * Numbers the destinations that one task meets. Rows are looked up by the hash of their raw values,
 * so text is made only once for each distinct key.
 */
final class PartitionBuckets {
  private final FileSink sink;
  private final Settings settings;
  private final List<PartitionBucket> all = new ArrayList<>();
  private final Map<PartitionBucket, Integer> numbers = new HashMap<>();
  private final Set<List<String>> partitions = new HashSet<>();

  /** The distinct keys, one a row. NULL and the empty string are two keys of one destination. */
  private final Batch keys;

  private @Nullable Key[] table = new Key[64];
  private int[] buckets = {};

  private record Key(int hash, int row, int bucket, int destination) {}

  PartitionBuckets(FileSink sink, Settings settings) {
    this.sink = sink;
    this.settings = settings;
    this.keys = Batch.allocate(sink.dynamicColumns().stream().map(Field::type).toList(), 16);
  }

  PartitionBucket get(int number) {
    return all.get(number);
  }

  int size() {
    return all.size();
  }

  /** Puts the number of each row's destination into {@code assigned}. */
  void assign(Batch batch, int[] assigned) {
    if (buckets.length < batch.size()) {
      buckets = new int[batch.size()];
    }
    BucketLayout layout = sink.buckets();
    if (layout != null) {
      layout.assign(batch, buckets);
    }
    Vector[] columns = new Vector[keys.width()];
    Arrays.setAll(columns, i -> batch.column(sink.schema().size() + i));
    for (int row = 0; row < batch.size(); row++) {
      assigned[row] = find(columns, row, buckets[row]).destination();
    }
  }

  private Key find(Vector[] columns, int row, int bucket) {
    long mixed = bucket;
    for (Vector column : columns) {
      mixed = 31 * mixed + hash(column, row);
    }
    int hash = (int) ((mixed * 0x9e3779b97f4a7c15L) >>> 32);
    for (int slot = hash; ; slot++) {
      Key key = table[slot & (table.length - 1)];
      if (key == null) {
        return add(columns, row, bucket, hash);
      } else if (key.hash() == hash && key.bucket() == bucket && matches(columns, row, key.row())) {
        return key;
      }
    }
  }

  private boolean matches(Vector[] columns, int row, int keyRow) {
    for (int i = 0; i < columns.length; i++) {
      Vector known = keys.column(i);
      if (columns[i].isNull(row) != known.isNull(keyRow)
          || (!known.isNull(keyRow) && columns[i].compare(row, known, keyRow) != 0)) {
        return false;
      }
    }
    return true;
  }

  private Key add(Vector[] columns, int row, int bucket, int hash) {
    ZoneId zone = settings.get(CoreSettings.TIME_ZONE);
    List<String> values =
        Stream.of(columns)
            .map(each -> PartitionValues.print(each.get(row), each.type, zone))
            .toList();
    partitions.add(values);
    sink.checkPartitionCount(partitions.size(), settings);
    PartitionBucket destination = new PartitionBucket(values, bucket);
    if (numbers.putIfAbsent(destination, all.size()) == null) {
      all.add(destination);
    }
    Key key = new Key(hash, keys.size(), bucket, Objects.requireNonNull(numbers.get(destination)));
    keys.append(new Batch(columns, row + 1), null, row, 1);
    if (keys.size() * 2 > table.length) {
      @Nullable Key[] old = table;
      table = new Key[old.length * 2];
      Stream.of(old).filter(Objects::nonNull).forEach(this::place);
    }
    place(key);
    return key;
  }

  private void place(Key key) {
    int slot = key.hash();
    while (table[slot & (table.length - 1)] != null) {
      slot++;
    }
    table[slot & (table.length - 1)] = key;
  }

  private static long hash(Vector column, int row) {
    if (column.isNull(row)) {
      return 0;
    } else if (column instanceof LongVector longs) {
      return longs.values[row];
    } else if (column instanceof BytesVector text) {
      return Bytes.hash(text.data, text.start(row), text.length(row));
    }
    return Objects.hashCode(column.get(row));
  }
}
