package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.value.Values;
import dev.skep.tables.iceberg.schema.IcebergTypes;
import dev.skep.tables.iceberg.schema.IcebergValues;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Sums up what manifests say of a scan's files, so that their metrics need not be kept. */
final class ManifestTotals {
  private final List<ColumnTotal> columns = new ArrayList<>();
  private long rows;

  ManifestTotals(Schema schema) {
    schema.columns().forEach(column -> columns.add(new ColumnTotal(column)));
  }

  /** Returns what is kept of the file's metrics. */
  KeyBounds add(DataFile file, FilePartition partition) {
    rows += file.recordCount();
    KeyBounds bounds = KeyBounds.unbounded(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).add(file, partition, bounds, i);
    }
    return bounds;
  }

  FileStatistics statistics(long deletedRows) {
    double live = rows == 0 ? 0 : Math.max(0, 1 - (double) deletedRows / rows);
    return new FileStatistics(
        Math.max(0, rows - deletedRows),
        columns.stream().map(column -> column.statistics(live)).toList());
  }

  private static final class ColumnTotal {
    private final int id;
    private final Type type;
    private final boolean isKey;
    private @Nullable Object min;
    private @Nullable Object max;
    private boolean bounded;
    private long nulls;

    /** The values, for as long as each file is known to have just one. */
    private @Nullable Set<@Nullable Object> values = new HashSet<>();

    ColumnTotal(NestedField column) {
      this.id = column.fieldId();
      this.type = column.type();
      this.isKey = KeyBounds.areKeptFor(IcebergTypes.toSkep(type));
      this.bounded =
          switch (type.typeId()) {
            case INTEGER, LONG, FLOAT, DOUBLE, DECIMAL, DATE, TIMESTAMP, STRING -> true;
            default -> false;
          };
    }

    void add(DataFile file, FilePartition partition, KeyBounds bounds, int column) {
      if (partition.constants().containsKey(id)) {
        Object value = partition.constants().get(id);
        if (values != null) {
          values.add(value);
        }
        if (value == null) {
          countNulls(file.recordCount());
        } else {
          widen(value, value);
        }
        return;
      }
      values = null;
      Long ownNulls = file.nullValueCounts() == null ? null : file.nullValueCounts().get(id);
      countNulls(ownNulls);
      Object least = bounded || isKey ? bound(file.lowerBounds()) : null;
      Object greatest = least == null ? null : bound(file.upperBounds());
      if (least != null && greatest != null) {
        widen(least, greatest);
        if (isKey) {
          bounds.set(column, least, greatest);
        }
      } else if (ownNulls == null || ownNulls < file.recordCount()) {
        bounded = false;
      }
    }

    ColumnStatistics statistics(double live) {
      return new ColumnStatistics(
          bounded ? min : null,
          bounded ? max : null,
          nulls < 0 ? -1 : (long) (nulls * live),
          values == null ? -1 : values.size(),
          -1);
    }

    private void countNulls(@Nullable Long more) {
      nulls = more == null || nulls < 0 ? -1 : nulls + more;
    }

    private void widen(Object least, Object greatest) {
      min = min == null || Values.compare(least, min) < 0 ? least : min;
      max = max == null || Values.compare(greatest, max) > 0 ? greatest : max;
    }

    private @Nullable Object bound(@Nullable Map<Integer, ByteBuffer> bounds) {
      ByteBuffer bytes = bounds == null ? null : bounds.get(id);
      try {
        return IcebergValues.toSkep(type, Conversions.fromByteBuffer(type, bytes));
      } catch (RuntimeException malformed) {
        return null;
      }
    }
  }
}
