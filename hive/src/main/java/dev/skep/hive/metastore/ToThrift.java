package dev.skep.hive.metastore;

import dev.skep.exec.format.StorageFormat;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.TableColumn;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.jspecify.annotations.Nullable;

/** What tables and partitions have in common, in the Metastore's terms. */
final class ToThrift {
  private ToThrift() {}

  /** Skep has counted the files already; the Metastore need not list them again. */
  static EnvironmentContext keepingStatistics() {
    return new EnvironmentContext(
        Map.of(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE));
  }

  /** Lays the storage over what is stored, if anything is. */
  static StorageDescriptor storage(Storage storage, @Nullable StorageDescriptor stored) {
    StorageDescriptor descriptor = Objects.requireNonNullElseGet(stored, StorageDescriptor::new);
    StorageFormat format = storage.format();
    SerDeInfo serde = Objects.requireNonNullElseGet(descriptor.getSerdeInfo(), SerDeInfo::new);
    serde.setSerializationLib(orNull(format.serde()));
    serde.setParameters(format.properties());
    descriptor.setSerdeInfo(serde);
    descriptor.setInputFormat(orNull(format.inputFormat()));
    descriptor.setOutputFormat(orNull(format.outputFormat()));
    descriptor.setLocation(orNull(storage.location()));
    descriptor.setCols(columns(storage.columns()));
    Bucketing buckets =
        Objects.requireNonNullElse(storage.bucketing(), new Bucketing(-1, List.of(), List.of()));
    descriptor.setNumBuckets(buckets.count());
    descriptor.setBucketCols(buckets.columns());
    descriptor.setSortCols(
        buckets.order().stream()
            .map(key -> new Order(key.column(), key.ascending() ? 1 : 0))
            .toList());
    return descriptor;
  }

  static List<FieldSchema> columns(List<TableColumn> columns) {
    return columns.stream()
        .map(
            column ->
                new FieldSchema(column.name(), column.declaredType().toString(), column.comment()))
        .toList();
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
