package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.columnar.Bounds;
import dev.skep.exec.format.columnar.RowRange;
import dev.skep.exec.type.DecimalType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What the statistics of one flat column's chunk prove. Those in an unknown order, from a writer
 * with a known fault, or at odds with themselves prove nothing, so that no row is skipped by them.
 */
final class ParquetStatistics {
  private final Leaf leaf;
  private final long rows;
  private final @Nullable Statistics chunk;
  private final boolean soundOrder;

  ParquetStatistics(Leaf leaf, long rows, @Nullable Statistics chunk, Footer footer) {
    this.leaf = leaf;
    this.rows = rows;
    this.chunk = chunk;
    this.soundOrder = hasSoundOrder(leaf, footer);
  }

  Bounds bounds() {
    if (chunk == null) {
      return Bounds.UNKNOWN;
    }
    long nulls = chunk.isSetNull_count() ? chunk.null_count : -1;
    boolean newer = chunk.isSetMin_value() || chunk.isSetMax_value();
    if (!admits(nulls, rows, newer || chunk.isSetMin() || chunk.isSetMax())) {
      return Bounds.UNKNOWN;
    }
    // The older pair of fields is in signed order, which is right only for integers.
    boolean integers = leaf.physicalType() == Type.INT32 || leaf.physicalType() == Type.INT64;
    Object min = newer ? bound(chunk.min_value) : integers ? leaf.bound(chunk.min) : null;
    Object max = newer ? bound(chunk.max_value) : integers ? leaf.bound(chunk.max) : null;
    return Bounds.ofFile(min, max, nulls < 0 ? -1 : rows - nulls, nulls);
  }

  /** The rows of the pages that may hold wanted values. One faulty page discredits the index. */
  List<RowRange> candidates(ColumnIndex index, List<PageLocation> pages, ColumnRange range) {
    List<RowRange> all = List.of(new RowRange(0, rows));
    if (!describes(index, pages)) {
      return all;
    }
    List<RowRange> candidates = new ArrayList<>();
    long rowsOfNullPages = 0;
    for (int page = 0; page < pages.size(); page++) {
      long first = pages.get(page).first_row_index;
      long end = page + 1 < pages.size() ? pages.get(page + 1).first_row_index : rows;
      Bounds bounds = end < first ? null : pageBounds(index, page, end - first);
      if (bounds == null) {
        return all;
      } else if (bounds.mayOverlap(range)) {
        RowRange.append(candidates, first, end);
      }
      rowsOfNullPages += index.null_pages.get(page) ? end - first : 0;
    }
    return rowsOfNullPages > mostNulls() ? all : candidates;
  }

  /** Null if the page's entry contradicts itself. */
  private @Nullable Bounds pageBounds(ColumnIndex index, int page, long pageRows) {
    ByteBuffer min = index.min_values.get(page);
    ByteBuffer max = index.max_values.get(page);
    if (index.null_pages.get(page)) {
      boolean counted = !index.isSetNull_counts() || index.null_counts.get(page) == pageRows;
      return counted && admits(pageRows, pageRows, min.hasRemaining() || max.hasRemaining())
          ? Bounds.allNull(pageRows)
          : null;
    }
    long nulls = index.isSetNull_counts() ? index.null_counts.get(page) : -1;
    Bounds bounds = new Bounds(bound(min), bound(max), -1, -1);
    return admits(nulls, pageRows, true) && !bounds.isInverted() ? bounds : null;
  }

  /** Whether some rows can have so many NULLs; a negative count says nothing. */
  private boolean admits(long nulls, long ofRows, boolean hasBounds) {
    long most = leaf.node.definition() == 0 ? 0 : hasBounds ? ofRows - 1 : ofRows;
    return nulls <= most;
  }

  /** The most NULLs that the chunk's own statistics leave room for. */
  private long mostNulls() {
    if (chunk == null) {
      return rows;
    }
    long most = chunk.isSetMin_value() || chunk.isSetMin() ? rows - 1 : rows;
    return chunk.isSetNull_count() ? Math.min(most, chunk.null_count) : most;
  }

  private @Nullable Object bound(@Nullable ByteBuffer stored) {
    return soundOrder ? leaf.bound(stored) : null;
  }

  private static boolean describes(ColumnIndex index, List<PageLocation> pages) {
    int count = pages.size();
    return count > 0
        && pages.get(0).first_row_index == 0
        && index.null_pages.size() == count
        && index.min_values.size() == count
        && index.max_values.size() == count
        && (!index.isSetNull_counts() || index.null_counts.size() == count);
  }

  /** Numbers have one order. Byte arrays have had several, so the footer must name theirs. */
  private static boolean hasSoundOrder(Leaf leaf, Footer footer) {
    List<ColumnOrder> orders = footer.columnOrders();
    boolean bytes =
        leaf.physicalType() == Type.BYTE_ARRAY || leaf.physicalType() == Type.FIXED_LEN_BYTE_ARRAY;
    if (leaf.node.chunk() >= orders.size()) {
      return !bytes;
    }
    ColumnOrder order = orders.get(leaf.node.chunk());
    boolean decimal = StoredType.of(leaf.node.element()) instanceof DecimalType;
    return (order.isSetTYPE_ORDER() || order.isSetIEEE_754_TOTAL_ORDER())
        && !(bytes && footer.createdBy().misordersBytes(decimal));
  }
}
