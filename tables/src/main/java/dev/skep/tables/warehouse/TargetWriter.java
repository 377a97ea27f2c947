package dev.skep.tables.warehouse;

import dev.skep.exec.task.Step;
import dev.skep.exec.write.BucketLayout;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.util.List;
import java.util.Optional;

/** What ends each task that writes to one target. */
public record TargetWriter(Step step) {
  /**
   * A bucketed table's layout. All rows of one bucket must then reach one task, in the layout's
   * order; the step splits them by bucket and partition.
   */
  public static Optional<BucketLayout> buckets(Table table) {
    Bucketing bucketing = table.storage().bucketing();
    if (bucketing == null) {
      return Optional.empty();
    }
    List<String> names = table.storage().columns().stream().map(TableColumn::name).toList();
    return Optional.of(
        new BucketLayout(
            bucketing.count(),
            table.bucketingVersion(),
            bucketing.columns().stream().map(names::indexOf).toList(),
            bucketing.order().stream()
                .map(key -> new BucketLayout.Order(names.indexOf(key.column()), key.ascending()))
                .toList()));
  }
}
