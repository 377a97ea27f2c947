package dev.skep.exec.scan;

import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.FileRows;
import dev.skep.exec.format.PositionedSink;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.SelectingSink;
import dev.skep.exec.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a reader's position in its file, and passes on the rows that are not deleted: as a
 * selection if the sink takes one, and otherwise gathered, each column when it is first used.
 */
final class LiveRows implements PositionedSink {
  private final FileRows file;
  private final TableColumns columns;
  private final BatchSink sink;
  private final Batch selected;
  private final Batch gathered;
  private final @Nullable Vector[] copies;
  private Batch whole;
  private int[] ascending = new int[0];
  private int[] live = new int[0];
  private int liveCount;
  private long position;
  private long runEnd;

  LiveRows(FileRows file, List<ColumnSource> sources, BatchSink sink) {
    this.file = file;
    this.columns = new TableColumns(sources, sink);
    this.sink = sink;
    this.selected = new Batch(sources.size(), this::load);
    this.gathered = new Batch(sources.size(), (column, rows, count) -> gather(column));
    this.copies = new Vector[sources.size()];
    this.whole = selected;
  }

  @Override
  public void moveTo(long next, long end) {
    position = next;
    runEnd = end;
  }

  @Override
  public void accept(Batch batch) {
    int size = batch.size();
    StoredRows stored = new StoredRows(batch, position, Math.max(runEnd, position + size));
    position += size;
    if (live.length < size) {
      ascending = IntStream.range(0, size).toArray();
      live = new int[size];
    }
    System.arraycopy(ascending, 0, live, 0, size);
    liveCount = file.select(stored, live);
    if (liveCount == 0) {
      return;
    }
    whole = columns.present(stored);
    if (liveCount == size) {
      sink.accept(whole);
    } else if (sink instanceof SelectingSink selecting) {
      selected.advance(size);
      selecting.accept(selected, live, liveCount);
    } else {
      gathered.advance(liveCount);
      sink.accept(gathered);
    }
  }

  /** Decoding a few deleted rows too is faster than stepping over them. */
  private Vector load(int column, int @Nullable [] rows, int count) {
    return count == liveCount && count > whole.size() / 2
        ? whole.column(column)
        : whole.column(column, rows, count);
  }

  private Vector gather(int column) {
    Vector source = load(column, live, liveCount);
    Vector copy = copies[column];
    if (copy == null) {
      copy = Vector.of(source.type, 0);
      copies[column] = copy;
    }
    copy.reset();
    if (source instanceof BytesVector bytes) {
      ((BytesVector) copy).pointAt(bytes, live, liveCount);
    } else {
      copy.copyFrom(source, live, 0, liveCount, 0);
    }
    return copy;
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
