package dev.skep.exec.format.text;

/** Says which line ends are part of a record, for a format whose values may hold them. */
public interface Continuation {

  /**
   * The line end that ends a record, or {@code limit} if the bytes at hand do not show it.
   *
   * @param lineEnd the end of the record's first line
   * @param limit the end of the bytes at hand, where there is a line feed
   * @param complete whether the file ends at {@code limit}
   */
  int recordEnd(byte[] data, int start, int lineEnd, int limit, boolean complete);
}
