package dev.skep.exec.hash;

import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;
import java.util.List;
import java.util.Objects;

/** Makes one batch of many blocks. Each block's place is known, so threads copy them at once. */
final class BlockMerge {
  private static final int BLOCKS_PER_PIECE = 16;

  private final List<Batch> blocks;
  private final Vector[] columns;
  private final int[] firstRows;

  /** For each column of text, where each block's bytes begin. */
  private final int[][] firstBytes;

  private BlockMerge(List<Batch> blocks, int width) {
    this.blocks = blocks;
    columns = new Vector[width];
    firstBytes = new int[width][];
    firstRows = new int[blocks.size() + 1];
    for (int block = 0; block < blocks.size(); block++) {
      firstRows[block + 1] = Math.addExact(firstRows[block], blocks.get(block).size());
    }
  }

  /** With {@code nullRow}, a row of NULLs lies just past the batch's end. */
  static Batch of(List<DataType> types, List<Batch> blocks, boolean nullRow, SharedWork work) {
    BlockMerge all = new BlockMerge(blocks, types.size());
    work.forEach(types.size(), column -> all.allocate(column, types.get(column), nullRow));
    work.forEach((blocks.size() + BLOCKS_PER_PIECE - 1) / BLOCKS_PER_PIECE, all::copyPiece);
    return new Batch(all.columns, all.firstRows[blocks.size()]);
  }

  private void allocate(int column, DataType type, boolean nullRow) {
    int size = firstRows[blocks.size()];
    Vector vector = Vector.of(type, size + 1);
    int[] offsets = new int[blocks.size() + 1];
    boolean hasNulls = nullRow;
    for (int block = 0; block < blocks.size(); block++) {
      Vector source = blocks.get(block).column(column);
      hasNulls |= source.nulls != null;
      if (source instanceof BytesVector text) {
        int bytes = packed(text, blocks.get(block).size()).usedBytes();
        offsets[block + 1] = Math.addExact(offsets[block], bytes);
      }
    }
    if (hasNulls) {
      vector.setNull(size);
    }
    if (vector instanceof BytesVector text) {
      text.reserveBytes(offsets[blocks.size()]);
    }
    columns[column] = vector;
    firstBytes[column] = offsets;
  }

  private void copyPiece(int piece) {
    int end = Math.min(blocks.size(), (piece + 1) * BLOCKS_PER_PIECE);
    for (int block = piece * BLOCKS_PER_PIECE; block < end; block++) {
      int size = blocks.get(block).size();
      for (int column = 0; column < columns.length; column++) {
        Vector source = blocks.get(block).column(column);
        if (columns[column] instanceof BytesVector target) {
          BytesVector text = packed((BytesVector) source, size);
          copyText(text, size, target, firstRows[block], firstBytes[column][block]);
        } else {
          columns[column].copyFrom(source, null, 0, size, firstRows[block]);
        }
      }
    }
  }

  private static void copyText(
      BytesVector source, int size, BytesVector target, int firstRow, int firstByte) {
    System.arraycopy(source.data, 0, target.data, firstByte, source.usedBytes());
    System.arraycopy(source.lengths, 0, target.lengths, firstRow, size);
    for (int row = 0; row < size; row++) {
      target.starts[firstRow + row] = firstByte + source.starts[row];
    }
    if (source.nulls != null) {
      System.arraycopy(source.nulls, 0, Objects.requireNonNull(target.nulls), firstRow, size);
    }
  }

  /** The same text in a buffer of the vector's own, as a stored block has it already. */
  private static BytesVector packed(BytesVector text, int size) {
    if (text.codes == null && text.usedBytes() > 0) {
      return text;
    }
    BytesVector copy = new BytesVector(text.type, size);
    copy.copyFrom(text, null, 0, size, 0);
    return copy;
  }
}
