package dev.skep.exec.operator;

import dev.skep.exec.block.BatchBuffer;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window's input by row number, each row with its mark from {@link Boundaries}. */
final class WindowRows {
  private final List<DataType> types;
  private final List<SortColumn> orderBy;
  private final Warnings warnings;
  private final BatchBuffer buffer;

  WindowRows(List<DataType> types, List<SortColumn> orderBy, TaskContext context) {
    List<DataType> marked = new ArrayList<>(types);
    marked.add(PrimitiveType.TINYINT);
    this.types = types;
    this.orderBy = orderBy;
    this.warnings = context.warnings();
    this.buffer = new BatchBuffer(marked, context);
  }

  List<DataType> types() {
    return types;
  }

  List<SortColumn> orderBy() {
    return orderBy;
  }

  Warnings warnings() {
    return warnings;
  }

  long size() {
    return buffer.rows();
  }

  void add(Batch batch, LongVector marks) {
    Vector[] columns = new Vector[types.size() + 1];
    Arrays.setAll(columns, i -> i < types.size() ? batch.column(i) : marks);
    buffer.add(new Batch(columns, batch.size()));
  }

  long meanBytes() {
    return buffer.bytes() / Math.max(1, size());
  }

  void seal() {
    buffer.seal();
  }

  /** Whether the page that holds a row has ended, and all its rows lie before {@code limit}. */
  boolean pageEndsBy(long row, long limit) {
    return buffer.pageOf(limit) > buffer.pageOf(row);
  }

  void discardBefore(long row) {
    buffer.discardBefore(buffer.pageOf(row));
  }

  void close() {
    buffer.close();
  }

  Cursor cursor() {
    return new Cursor();
  }

  /** Reads rows and keeps the page of the last one, so that nearby rows need no decoding. */
  final class Cursor {
    private Batch page = new Batch(new Vector[0], 0);
    private final Vector[] columns = new Vector[types.size() + 1];
    private long pageStart;
    private long pageEnd;

    /** The page that holds a row, at its {@link #place}. It stays valid. */
    Batch page(long row) {
      if (row < pageStart || row >= pageEnd) {
        turnTo(buffer.pageOf(row));
      }
      return page;
    }

    private void turnTo(int number) {
      page = buffer.page(number);
      pageStart = buffer.firstRow(number);
      pageEnd = pageStart + page.size();
      Arrays.setAll(columns, page::column);
    }

    /** Where a row lies in its page, which must be the last one asked for. */
    int place(long row) {
      return (int) (row - pageStart);
    }

    Vector column(int index, long row) {
      page(row);
      return columns[index];
    }

    @Nullable Object get(int index, long row) {
      return column(index, row).get(place(row));
    }

    boolean isNull(int index, long row) {
      return column(index, row).isNull(place(row));
    }

    long getLong(int index, long row) {
      return ((LongVector) column(index, row)).values[place(row)];
    }

    void copy(int index, long row, Vector target, int at) {
      Vector source = column(index, row);
      if (source.isNull(place(row))) {
        target.setNull(at);
      } else if (source instanceof LongVector longs) {
        ((LongVector) target).values[at] = longs.values[place(row)];
      } else {
        target.copyFrom(source, null, place(row), 1, at);
      }
    }

    /** The first row after {@code row} with at least this mark, or the end of the input. */
    long nextBoundary(long row, int mark) {
      long next = row + 1;
      while (next < size() && getLong(types.size(), next) < mark) {
        next++;
      }
      return next;
    }
  }
}
