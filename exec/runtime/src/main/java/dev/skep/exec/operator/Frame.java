package dev.skep.exec.operator;

import dev.skep.exec.function.WindowFrame;

/**
 * The rows that a function sees from the current row. Within a partition neither end ever moves
 * back, which is what keeps the functions linear. An empty frame ends where it starts.
 *
 * <p>RANGE follows Hive, not the standard: a frame that starts at n FOLLOWING or ends at n
 * PRECEDING leaves out the rows at a distance of exactly n. Keys that have no distance, such as
 * strings, are out of any offset's reach.
 */
final class Frame {
  private final WindowFrame definition;
  private final WindowRows rows;
  private final Peers peers;
  private final WindowRows.Cursor current;
  private final Edge start;
  private final Edge end;
  private long partitionStart;
  private long partitionEnd;
  private boolean warned;

  Frame(WindowFrame definition, WindowRows rows) {
    this.definition = definition;
    this.rows = rows;
    this.peers = new Peers(rows);
    this.current = rows.cursor();
    this.start = new Edge(definition.start(), false, rows.cursor());
    this.end = new Edge(definition.end(), true, rows.cursor());
  }

  void startPartition(long first, long limit) {
    partitionStart = first;
    partitionEnd = limit;
    start.position = first;
    end.position = first;
  }

  /** Called for each row in order. */
  void moveTo(long row) {
    if (!definition.range() || peers.moveTo(row)) {
      start.moveTo(row);
      end.moveTo(row);
    }
  }

  long start() {
    return start.position;
  }

  long end() {
    return Math.max(start.position, end.position);
  }

  private SortColumn key() {
    return rows.orderBy().get(0);
  }

  private void warnOfOpenEdge() {
    if (!warned) {
      warned = true;
      rows.warnings()
          .add(
              "RANGE frames that, as in Hive, leave out the rows on their nearer bound",
              definition::toString);
    }
  }

  private final class Edge {
    private final long offset;
    private final boolean last;
    private final WindowRows.Cursor cursor;
    private long position;

    Edge(long offset, boolean last, WindowRows.Cursor cursor) {
      this.offset = offset;
      this.last = last;
      this.cursor = cursor;
    }

    void moveTo(long row) {
      if (offset == WindowFrame.UNBOUNDED_PRECEDING) {
        position = partitionStart;
      } else if (offset == WindowFrame.UNBOUNDED_FOLLOWING) {
        position = partitionEnd;
      } else if (!definition.range()) {
        long reached = row + Math.min(offset, partitionEnd) + (last ? 1 : 0);
        position = Math.max(partitionStart, Math.min(partitionEnd, reached));
      } else if (offset == WindowFrame.CURRENT_ROW || rows.orderBy().isEmpty()) {
        position = last ? peers.end() : peers.start();
      } else if (current.isNull(key().column(), row)) {
        position = last || offset > 0 ? peers.end() : peers.start();
      } else if (!KeyDistance.isMeasurable(rows.types().get(key().column()))) {
        position = offset > 0 ? peers.end() : peers.start();
      } else {
        while (position < partitionEnd && liesBefore(row)) {
          position++;
        }
      }
    }

    /** Whether the row at {@code position} lies before this edge of the frame of {@code row}. */
    private boolean liesBefore(long row) {
      SortColumn key = key();
      if (cursor.isNull(key.column(), position)) {
        return key.nullsFirst();
      }
      int order =
          KeyDistance.compare(
              cursor.column(key.column(), position),
              cursor.place(position),
              current.column(key.column(), row),
              current.place(row),
              key.ascending() ? offset : -offset);
      if (order == 0 && last == (offset < 0)) {
        warnOfOpenEdge();
      }
      return order == 0 ? offset > 0 : (order < 0) == key.ascending();
    }
  }
}
