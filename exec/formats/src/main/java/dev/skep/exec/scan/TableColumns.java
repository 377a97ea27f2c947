package dev.skep.exec.scan;

import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Presents a file's batches in a table's columns. A column is still decoded only if it is used. */
final class TableColumns implements BatchSink, Batch.Loader {
  /** A column whose type has changed since the file was written. */
  record Converted(int column, TypeChange change, Vector converted) implements ColumnSource {
    @Override
    public Vector load(StoredRows stored, int @Nullable [] rows, int count) {
      Vector values = stored.batch().column(column, rows, count);
      converted.reset();
      converted.ensureCapacity(stored.size());
      for (int i = 0; i < count; i++) {
        int row = rows == null ? i : rows[i];
        converted.set(row, change.apply(values.get(row)));
      }
      return converted;
    }
  }

  private final List<ColumnSource> sources;
  private final BatchSink sink;
  private final Batch batch;
  private StoredRows stored;

  TableColumns(List<ColumnSource> sources, BatchSink sink) {
    this.sources = sources;
    this.sink = sink;
    this.batch = new Batch(sources.size(), this);
    this.stored = new StoredRows(batch, 0, 0);
  }

  @Override
  public void accept(Batch next) {
    sink.accept(present(new StoredRows(next, 0, 0)));
  }

  /** The table's columns of these rows, until the next call. */
  Batch present(StoredRows next) {
    stored = next;
    batch.advance(next.size());
    return batch;
  }

  @Override
  public Vector load(int column, int @Nullable [] rows, int count) {
    return sources.get(column).load(stored, rows, count);
  }

  @Override
  public void finish() {
    sink.finish();
  }

  @Override
  public boolean wantsMore() {
    return sink.wantsMore();
  }
}
