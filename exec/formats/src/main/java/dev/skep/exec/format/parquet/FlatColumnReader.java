package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.ColumnReader;
import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Reads a top-level column of a primitive type, in which each entry is a row. */
final class FlatColumnReader implements ColumnReader {
  private final ChunkPages pages;
  private final boolean optional;
  private final NullMask mask = new NullMask();

  /** For a batch that spans pages. */
  private final Vector joined;

  private @Nullable PageValues values;
  private boolean pageHasNulls;
  private long position;
  private long pageEnd;

  FlatColumnReader(ChunkPages pages, Leaf leaf) {
    this.pages = pages;
    this.optional = leaf.node.definition() > 0;
    this.joined = Vector.of(leaf.evolution.decodedType(), 0);
  }

  @Override
  public Vector read(long first, int size, int @Nullable [] rows, int count) {
    PageValues page = seek(first);
    if (size <= pageEnd - first) {
      return readInPage(page, size, rows, count);
    }
    joined.reset();
    for (int done = 0; done < size; ) {
      page = seek(first + done);
      int piece = (int) Math.min(size - done, pageEnd - position);
      joined.copyFrom(readInPage(page, piece, null, piece), null, 0, piece, done);
      done += piece;
    }
    return joined;
  }

  @Override
  public long contiguousRows(long first) {
    findPage(first);
    return pageEnd - first;
  }

  private void findPage(long row) {
    while (row >= pageEnd) {
      position = pageEnd;
      pageEnd += pages.next();
      values = null;
    }
  }

  private PageValues seek(long row) {
    findPage(row);
    PageValues page = values;
    if (page == null) {
      page = pages.open();
      values = page;
      pageHasNulls = optional && !pages.definitions.repeats(1, (int) (pageEnd - position));
    }
    while (position < row) {
      int skipped =
          (int) (pageHasNulls ? Math.min(row - position, pages.capacity()) : row - position);
      page.skip(pass(skipped));
    }
    return page;
  }

  private Vector readInPage(PageValues page, int size, int @Nullable [] rows, int count) {
    int present = pass(size);
    if (present == size) {
      Vector vector = rows == null ? page.read(size) : page.scatter(size, rows, rows, count);
      vector.nulls = null;
      return vector;
    }
    int picked = mask.select(rows, count);
    Vector vector = page.scatter(present, mask.picks(), mask.slots(), picked);
    vector.nulls = picked == count ? null : mask.nulls();
    return vector;
  }

  /** Passes the levels of some rows, and returns how many of them have a value. */
  private int pass(int size) {
    position += size;
    if (!pageHasNulls) {
      return size;
    }
    mask.clear(size, pages.capacity());
    pages.definitions.readBits(mask, size);
    return mask.values();
  }
}
