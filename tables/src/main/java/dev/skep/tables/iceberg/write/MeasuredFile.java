package dev.skep.tables.iceberg.write;

import dev.skep.exec.format.MeasuredWriter;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.ResourceScope;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.jspecify.annotations.Nullable;

/** A data or delete file being written, with what its manifest will say of it. */
final class MeasuredFile {
  private final FileTemplate template;
  private final TaskContext context;
  private final String location;
  private final String path;
  private final ResourceScope resources;
  private final MeasuredWriter writer;
  private final List<FieldSummary> summaries = new ArrayList<>();
  private long rows;

  /**
   * @param label goes before the name's extension
   */
  MeasuredFile(
      FileTemplate template,
      PartitionSpec spec,
      StructLike partition,
      String label,
      TaskContext context) {
    this.template = template;
    this.context = context;
    String suffix = template.options().format().addExtension(label);
    this.location = template.locations().next(spec, partition, suffix, context);
    this.path = Locations.qualify(location, context.settings());
    this.resources = new ResourceScope(path);
    StorageFormat storage = template.options().storage();
    context.checkCancelled();
    this.writer =
        context.openIn(
            resources, () -> Formats.of(storage).write(path, storage, template.stored(), context));
    for (PrimitiveField field : PrimitiveField.allOf(template.schema())) {
      if (isMeasured(field.id())) {
        summaries.add(new FieldSummary(field, template.metrics().columnMode(field.id())));
      }
    }
  }

  /** Takes rows of {@link StorableRows}. */
  void add(Batch batch) {
    rows += batch.size();
    summaries.forEach(summary -> summary.add(batch));
    writer.accept(batch);
  }

  boolean isFull() {
    return writer.length() >= template.options().targetBytes();
  }

  /** Ends the file, and makes it outlast a power cut before any snapshot lists it. */
  void finish() {
    writer.finish();
    resources.close();
    Volume.of(path, context.settings()).sync(path);
  }

  String location() {
    return location;
  }

  long length() {
    return writer.length();
  }

  /** Null for a format that can be split anywhere. */
  @Nullable List<Long> splitOffsets() {
    return writer.blockOffsets().isEmpty() ? null : writer.blockOffsets();
  }

  Metrics metrics() {
    Map<Integer, Long> sizes = new HashMap<>(writer.fieldSizes());
    sizes.keySet().removeIf(id -> !isMeasured(id));
    Map<Integer, Long> values = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<Integer, Long> nans = new HashMap<>();
    Map<Integer, ByteBuffer> lower = new HashMap<>();
    Map<Integer, ByteBuffer> upper = new HashMap<>();
    for (FieldSummary summary : summaries) {
      int id = summary.field.id();
      values.put(id, rows);
      nulls.put(id, summary.nulls());
      nans.computeIfAbsent(id, key -> summary.nans());
      lower.computeIfAbsent(id, key -> summary.lowerBound());
      upper.computeIfAbsent(id, key -> summary.upperBound());
    }
    return new Metrics(rows, sizes, values, nulls, nans, lower, upper);
  }

  private boolean isMeasured(int id) {
    return !(template.metrics().columnMode(id) instanceof MetricsModes.None);
  }
}
