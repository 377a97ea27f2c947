package dev.skep.tables.iceberg.write;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.write.Destinations;
import dev.skep.exec.write.KeyNumbers;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionData;
import org.jspecify.annotations.Nullable;

/** The partitions that one task meets, and their data files. */
final class PartitionOutputs implements Destinations {
  private final DataSink sink;
  private final List<DataType> rowTypes;
  private final TaskContext context;
  private final KeyNumbers keys;
  private final PartitionData empty;
  private final List<PartitionData> partitions = new ArrayList<>();

  /**
   * @param rowTypes those of {@link StorableRows}, and perhaps more behind them
   */
  PartitionOutputs(DataSink sink, List<DataType> rowTypes, TaskContext context) {
    this.sink = sink;
    this.rowTypes = rowTypes;
    this.context = context;
    this.keys =
        new KeyNumbers(sink.partitioning().stream().map(TransformedField::keyType).toList());
    this.empty = new PartitionData(sink.spec().partitionType());
  }

  @Override
  public List<DataType> rowTypes() {
    return rowTypes;
  }

  @Override
  public int storedColumns() {
    return sink.files().stored().columns().size();
  }

  @Override
  public boolean isSingle() {
    return sink.partitioning().isEmpty();
  }

  @Override
  public int size() {
    return partitions.size();
  }

  @Override
  public void assign(Batch batch, int[] assigned) {
    Vector[] columns = TransformedField.keys(sink.partitioning(), batch);
    for (int row = 0; row < batch.size(); row++) {
      assigned[row] = keys.numberOf(columns, row);
      if (assigned[row] == partitions.size()) {
        partitions.add(partitionOf(batch.copy(null, row, 1)));
        sink.checkPartitionCount(partitions.size(), context.settings());
      }
    }
  }

  private PartitionData partitionOf(Batch row) {
    PartitionData partition = empty.copy();
    Iterator<TransformedField> fields = sink.partitioning().iterator();
    for (int i = 0; i < partition.size(); i++) {
      if (!sink.spec().fields().get(i).transform().isVoid()) {
        TransformedField field = fields.next();
        partition.set(i, field.apply(field.source().in(row).get(0)));
      }
    }
    return partition;
  }

  @Override
  public BatchSink open(int number) {
    return new RollingFiles(isSingle() ? empty : partitions.get(number));
  }

  /** Begins another file whenever one has reached its target size. */
  private final class RollingFiles implements BatchSink {
    private final PartitionData partition;
    private @Nullable MeasuredFile file;

    RollingFiles(PartitionData partition) {
      this.partition = partition;
    }

    @Override
    public void accept(Batch batch) {
      if (file == null) {
        file = new MeasuredFile(sink.files(), sink.spec(), partition, "", context);
      }
      file.add(batch);
      if (file.isFull()) {
        finish();
      }
    }

    @Override
    public void finish() {
      if (file != null) {
        file.finish();
        context.report(new WrittenFile(sink.id(), context.taskIndex(), describe(file)));
        file = null;
      }
    }

    private DataFile describe(MeasuredFile finished) {
      return DataFiles.builder(sink.spec())
          .withPath(finished.location())
          .withFormat(sink.files().options().format())
          .withPartition(partition)
          .withFileSizeInBytes(finished.length())
          .withMetrics(finished.metrics())
          .withSplitOffsets(finished.splitOffsets())
          .withSortOrder(sink.order())
          .build();
    }
  }
}
