package dev.skep.tables.iceberg.write;

import dev.skep.exec.change.RewriteStep;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.operator.SortColumn;
import dev.skep.exec.operator.SortStep;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.write.NotNullCheck;
import dev.skep.exec.write.PartitionedWriter;
import dev.skep.exec.write.WriteSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortField;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;

/**
 * The end of a task that adds rows to an Iceberg table. It divides them by the table's
 * partitioning, writes each partition's in the table's sort order, and reports {@link
 * WrittenFile}s.
 */
public final class DataSink implements Step, RewriteStep.Output {
  private static final long serialVersionUID = 1;

  private final int id;
  private final String name;
  private final List<Integer> notNull;
  private final FileTemplate files;
  private final PartitionSpec spec;
  private final SortOrder order;
  private final List<TransformedField> partitioning;
  private final List<TransformedField> sortKeys;

  /**
   * @param id tells a statement's writes apart
   * @param schema that of the rows
   * @param notNull the indexes of the columns that a constraint keeps from being NULL
   */
  public DataSink(
      int id,
      String name,
      Table table,
      Schema schema,
      List<Integer> notNull,
      NewLocations locations) {
    this.id = id;
    this.name = name;
    this.notNull = notNull;
    this.files =
        new FileTemplate(
            schema,
            FileOptions.forData(table.properties()),
            MetricsConfig.forTable(table),
            locations);
    this.spec = table.spec();
    this.order = table.sortOrder();
    this.partitioning = TransformedField.of(schema, spec);
    this.sortKeys =
        order.fields().stream()
            .map(field -> TransformedField.of(schema, field.sourceId(), field.transform()))
            .toList();
  }

  @Override
  public BatchSink open(TaskContext context) {
    StorableRows values =
        StorableRows.of(name, files.stored(), files.options(), context.warnings());
    BatchSink next = ordered(context);
    BatchSink converting =
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            next.accept(withSortKeys(values.convert(batch)));
          }

          @Override
          public void finish() {
            next.finish();
          }
        };
    return NotNullCheck.before(converting, name, files.stored().fields(), notNull);
  }

  @Override
  public BatchSink inserts(TaskContext context) {
    return open(context);
  }

  @Override
  public BatchSink replacement(TableSplit file, TaskContext context) {
    return open(context);
  }

  @Override
  public List<String> locations() {
    return List.of(files.locations().sample());
  }

  public Schema schema() {
    return files.schema();
  }

  /** The size at which a file ends. */
  public long targetBytes() {
    return files.options().targetBytes();
  }

  /** Refuses a count of partitions that is above the limit. */
  public void checkPartitionCount(int partitions, Settings settings) {
    long limit = settings.get(WriteSettings.MAX_DYNAMIC_PARTITIONS);
    if (partitions > limit) {
      throw ErrorCode.TOO_MANY_PARTITIONS.raise(
          "the write to %s reaches more than %s partitions; check its partitioning, or raise %s"
              .formatted(name, limit, WriteSettings.MAX_DYNAMIC_PARTITIONS.key()));
    }
  }

  /** The rows of one partition keep their order on the way to its file, so one sort serves all. */
  private BatchSink ordered(TaskContext context) {
    List<DataType> types = new ArrayList<>(files.stored().types());
    List<SortColumn> columns = new ArrayList<>();
    for (int i = 0; i < sortKeys.size(); i++) {
      SortField field = order.fields().get(i);
      columns.add(
          new SortColumn(
              types.size(),
              field.direction() == SortDirection.ASC,
              field.nullOrder() == NullOrder.NULLS_FIRST));
      types.add(sortKeys.get(i).keyType());
    }
    Step writer = task -> new PartitionedWriter(new PartitionOutputs(this, types, task), task);
    return (columns.isEmpty() ? writer : new SortStep(types, columns, writer)).open(context);
  }

  private Batch withSortKeys(Batch rows) {
    int width = rows.width();
    Vector[] columns = new Vector[width + sortKeys.size()];
    Arrays.setAll(columns, i -> i < width ? rows.column(i) : sortKeys.get(i - width).keys(rows));
    return new Batch(columns, rows.size());
  }

  int id() {
    return id;
  }

  FileTemplate files() {
    return files;
  }

  PartitionSpec spec() {
    return spec;
  }

  SortOrder order() {
    return order;
  }

  List<TransformedField> partitioning() {
    return partitioning;
  }
}
