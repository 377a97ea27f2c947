package dev.skep.exec.acid;

import dev.skep.exec.format.ColumnMapping;
import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.format.orc.EventColumns;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.write.FileEncoding;
import dev.skep.exec.write.FileSink;
import dev.skep.exec.write.PartitionBucket;
import dev.skep.exec.write.StagedFile;
import java.util.Arrays;
import java.util.List;

/** Gives a sink's rows their keys. Without buckets, each task stands for one. */
public record InsertEncoding(long writeId, int statementId) implements FileEncoding {
  /** The bucket that a staged file's keys name. */
  public static int bucketOf(StagedFile file, FileSink sink) {
    return bucket(sink, file.destination(), file.task());
  }

  @Override
  public ColumnMapping mapping() {
    return EventColumns.DELTA;
  }

  @Override
  public BatchSink write(
      String path, FileSink sink, PartitionBucket destination, TaskContext context) {
    int bucket = RowKey.bucketProperty(bucket(sink, destination, context.taskIndex()), statementId);
    ColumnSource write = ColumnSource.constant(PrimitiveType.BIGINT, writeId);
    List<ColumnSource> header =
        List.of(
            write,
            ColumnSource.constant(PrimitiveType.INT, bucket),
            ColumnSource.position(),
            write);
    EventWriter events =
        new EventWriter(path, EventColumns.DELTA, sink.format(), sink.schema(), context);
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        StoredRows stored = new StoredRows(batch, events.rows(), events.rows());
        Vector[] columns = new Vector[header.size() + batch.width()];
        Arrays.setAll(
            columns,
            i ->
                i < header.size()
                    ? header.get(i).load(stored, null, batch.size())
                    : batch.column(i - header.size()));
        events.accept(new Batch(columns, batch.size()));
      }

      @Override
      public void finish() {
        events.finish();
      }
    };
  }

  private static int bucket(FileSink sink, PartitionBucket destination, int task) {
    return sink.buckets() == null ? task % RowKey.MAX_BUCKETS : destination.bucket();
  }
}
