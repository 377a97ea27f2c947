package dev.skep.exec.format.delimited;

/**
 * Where a column's fields lie in the rows of a batch. Row {@code r} starts at {@code bounds[first +
 * r * stride]} and ends {@code gap} bytes before the next bound. A field that its row lacks has a
 * negative length.
 *
 * @param data padded as {@link Records#data} is
 */
public record Cells(byte[] data, int[] bounds, int first, int stride, int gap) {
  public int start(int row) {
    return bounds[first + row * stride];
  }

  public int length(int row) {
    int at = first + row * stride;
    return bounds[at + 1] - bounds[at] - gap;
  }
}
