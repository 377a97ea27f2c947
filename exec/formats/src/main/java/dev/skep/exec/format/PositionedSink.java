package dev.skep.exec.format;

import dev.skep.exec.vector.BatchSink;

/** A sink that counts a file's rows. A format that leaves rows out tells it where they go on. */
public interface PositionedSink extends BatchSink {
  /**
   * The next row has this position in the file.
   *
   * @param runEnd as in {@link StoredRows}
   */
  void moveTo(long position, long runEnd);
}
