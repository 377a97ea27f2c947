package dev.skep.exec.scan;

import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Presents a file's batches in a table's columns. A column is still decoded only if it is used. */
final class TableColumns implements BatchSink, Batch.Loader {
  /** Where one of the table's columns comes from. */
  interface Source {
    Vector load(Batch stored, int @Nullable [] rows, int count);
  }

  record Stored(int column) implements Source {
    @Override
    public Vector load(Batch stored, int @Nullable [] rows, int count) {
      return stored.column(column, rows, count);
    }
  }

  record Converted(int column, TypeChange change, Vector converted) implements Source {
    @Override
    public Vector load(Batch stored, int @Nullable [] rows, int count) {
      Vector values = stored.column(column, rows, count);
      converted.reset();
      converted.ensureCapacity(stored.size());
      for (int i = 0; i < count; i++) {
        int row = rows == null ? i : rows[i];
        converted.set(row, change.apply(values.get(row)));
      }
      return converted;
    }
  }

  static final class Constant implements Source {
    private final Vector repeated;
    private final @Nullable Object value;
    private int filled;

    Constant(DataType type, @Nullable Object value) {
      this.repeated = Vector.of(type, 0);
      this.value = value;
    }

    @Override
    public Vector load(Batch stored, int @Nullable [] rows, int count) {
      if (value != null && repeated instanceof BytesVector strings) {
        return asDictionary(strings, value, stored.size());
      }
      repeated.ensureCapacity(stored.size());
      while (filled < stored.size()) {
        repeated.set(filled++, value);
      }
      return repeated;
    }

    /** With one entry, so that what is computed from a partition's key is computed once. */
    private Vector asDictionary(BytesVector strings, Object entry, int size) {
      if (strings.codes == null) {
        strings.ensureCapacity(1);
        strings.set(0, entry);
      }
      if (strings.codes == null || strings.codes.length < size) {
        strings.codes = new int[size];
      }
      return strings;
    }
  }

  private final List<Source> sources;
  private final BatchSink sink;
  private final Batch batch;
  private Batch stored;

  TableColumns(List<Source> sources, BatchSink sink) {
    this.sources = sources;
    this.sink = sink;
    this.batch = new Batch(sources.size(), this);
    this.stored = batch;
  }

  @Override
  public void accept(Batch next) {
    stored = next;
    batch.advance(next.size());
    sink.accept(batch);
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
