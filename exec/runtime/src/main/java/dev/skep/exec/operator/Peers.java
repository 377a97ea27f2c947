package dev.skep.exec.operator;

/** The rows that equal the current one in the order keys. */
final class Peers {
  private final WindowRows.Cursor cursor;
  private long start;
  private long end;

  Peers(WindowRows rows) {
    this.cursor = rows.cursor();
  }

  /** Called for each row in order. Returns whether it begins a new group. */
  boolean moveTo(long row) {
    if (row < end) {
      return false;
    }
    start = row;
    end = cursor.nextBoundary(row, Boundaries.NEW_PEERS);
    return true;
  }

  long start() {
    return start;
  }

  long end() {
    return end;
  }
}
