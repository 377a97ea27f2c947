package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.Bounds;
import dev.skep.exec.format.columnar.ColumnReader;
import dev.skep.exec.format.columnar.RangeInput;
import dev.skep.exec.format.columnar.RowBlock;
import dev.skep.exec.format.columnar.RowRange;
import dev.skep.exec.storage.ByteRange;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.type.DataType;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** A row group, seen through a request. */
final class RowGroupBlock implements RowBlock {
  /** Where parquet-mr ends its pages. */
  private static final int PAGE_ROWS = 20_000;

  /** The entries that the leaf of a nested column decodes at once, however few the rows. */
  private static final int LEAST_ENTRIES = 64;

  /** A page's header, with what its reader takes beyond it. */
  private static final int FIRST_HEADER_BYTES = 16 << 10;

  private final InputFile file;
  private final RowGroup group;
  private final Projection projection;
  private final long start;
  private final long length;

  RowGroupBlock(InputFile file, RowGroup group, Projection projection) {
    this.file = file;
    this.group = group;
    this.projection = projection;
    long first = Long.MAX_VALUE;
    long end = 0;
    for (ColumnChunk chunk : group.columns) {
      if (chunk.isSetCrypto_metadata()) {
        throw new BadFileException("Parquet files with encrypted columns are not supported");
      } else if (chunk.isSetFile_path()) {
        throw new BadFileException("columns that are kept in another file are not supported");
      }
      long chunkStart = ChunkPages.start(chunk.meta_data);
      first = Math.min(first, chunkStart);
      end = Math.max(end, chunkStart + chunk.meta_data.total_compressed_size);
    }
    this.start = first;
    this.length = end - first;
  }

  @Override
  public long start() {
    return start;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public long rows() {
    return group.num_rows;
  }

  /** The pages of a nested column do not say how many rows they hold, so none can be skipped. */
  @Override
  public long granule() {
    return projection.hasNestedColumn() ? rows() : PAGE_ROWS;
  }

  @Override
  public List<ByteRange> ranges(int column) {
    SchemaNode node = projection.node(column);
    return node == null ? List.of() : chunkRanges(node).toList();
  }

  @Override
  public List<ByteRange> sampledRanges(int columns) {
    return IntStream.range(0, columns)
        .filter(column -> projection.flatLeaf(column) != null)
        .mapToObj(column -> ranges(column).get(0))
        .map(chunk -> new ByteRange(chunk.start(), Math.min(chunk.length(), FIRST_HEADER_BYTES)))
        .toList();
  }

  private Stream<ByteRange> chunkRanges(SchemaNode node) {
    if (!node.isLeaf()) {
      return node.children().stream().flatMap(this::chunkRanges);
    }
    ColumnMetaData chunk = group.columns.get(node.chunk()).meta_data;
    return Stream.of(new ByteRange(ChunkPages.start(chunk), chunk.total_compressed_size));
  }

  @Override
  public double bytesPerRow(int column) {
    SchemaNode node = projection.node(column);
    // Strings that are not nested stay in their pages.
    return node == null || (node.isLeaf() && !node.isRepeated()) ? 0 : boxedBytes(node) / rows();
  }

  @Override
  public boolean endsBatches(int column) {
    SchemaNode node = projection.node(column);
    return node != null && node.isLeaf() && node.element().type == Type.BYTE_ARRAY;
  }

  private double boxedBytes(SchemaNode node) {
    if (!node.isLeaf()) {
      return node.children().stream().mapToDouble(this::boxedBytes).sum();
    }
    ColumnMetaData chunk = group.columns.get(node.chunk()).meta_data;
    double perValue = BOXED_VALUE_BYTES;
    if (chunk.type == Type.BYTE_ARRAY) {
      // Each use of a dictionary's entry becomes a copy of it.
      PageHeader first = ChunkPages.readHeader(ChunkPages.open(file, chunk));
      if (first.type == PageType.DICTIONARY_PAGE) {
        perValue +=
            (double) first.uncompressed_page_size
                / Math.max(1, first.dictionary_page_header.num_values);
      }
    }
    return chunk.total_uncompressed_size + perValue * chunk.num_values;
  }

  @Override
  public ColumnReader open(int column, int batchRows) {
    SchemaNode node = projection.node(column);
    DataType type = projection.type(column);
    Leaf leaf = projection.flatLeaf(column);
    if (node == null) {
      return ColumnReader.allNull(type, batchRows);
    } else if (leaf != null) {
      ChunkPages pages = new ChunkPages(file, chunk(leaf).meta_data, leaf, batchRows);
      return leaf.evolution.adapt(new FlatColumnReader(pages, leaf));
    }
    Assembler.Builder builder =
        new Assembler.Builder(
            (below, declared) -> openCursor(below, declared, batchRows),
            projection.byPosition(),
            projection.isNumbered());
    return new NestedColumnReader(builder.field(node, type), type, batchRows);
  }

  @Override
  public Bounds bounds(int column) {
    Leaf leaf = projection.flatLeaf(column);
    if (leaf == null) {
      return projection.node(column) == null ? Bounds.allNull(rows()) : Bounds.UNKNOWN;
    }
    return statistics(leaf).bounds();
  }

  @Override
  public List<RowRange> candidates(ColumnRange range) {
    Leaf leaf = projection.flatLeaf(range.column());
    if (leaf == null
        || !chunk(leaf).isSetColumn_index_offset()
        || !chunk(leaf).isSetOffset_index_offset()) {
      return List.of(new RowRange(0, rows()));
    }
    ColumnChunk chunk = chunk(leaf);
    ColumnIndex index;
    List<PageLocation> pages;
    try {
      index =
          Util.readColumnIndex(
              new RangeInput(file, chunk.column_index_offset, chunk.column_index_length));
      pages =
          Util.readOffsetIndex(
                  new RangeInput(file, chunk.offset_index_offset, chunk.offset_index_length))
              .page_locations;
    } catch (IOException e) {
      throw BadFileException.corrupt("the page index of '" + leaf.node.name() + "' is invalid");
    }
    return statistics(leaf).candidates(index, pages, range);
  }

  @Override
  public ColumnStatistics estimate(int column) {
    Leaf leaf = projection.flatLeaf(column);
    if (leaf == null) {
      return new ColumnStatistics(null, null, -1, -1, -1);
    }
    ColumnMetaData chunk = chunk(leaf).meta_data;
    PageHeader first = ChunkPages.readHeader(ChunkPages.open(file, chunk));
    double coded = first.type == PageType.DICTIONARY_PAGE ? codedShare(chunk) : 0;
    long distinct = -1;
    double bytes = (double) chunk.total_uncompressed_size / rows();
    if (coded > 0) {
      // A dictionary that filled up is taken to have gone on growing as fast.
      int entries = first.dictionary_page_header.num_values;
      distinct = Math.min(rows(), Math.round(entries / coded));
      bytes = (double) first.uncompressed_page_size / Math.max(1, entries);
    } else if (chunk.isSetStatistics() && chunk.statistics.isSetDistinct_count()) {
      distinct = chunk.statistics.distinct_count;
    }
    double average = leaf.width() > 0 ? leaf.width() : Math.max(0, bytes - Integer.BYTES);
    return new ColumnStatistics(null, null, -1, distinct, average);
  }

  /** The share of a chunk's data pages that use its dictionary. */
  private static double codedShare(ColumnMetaData chunk) {
    if (!chunk.isSetEncoding_stats()) {
      return 1;
    }
    double coded = 0;
    double all = 0;
    for (PageEncodingStats pages : chunk.encoding_stats) {
      if (pages.page_type != PageType.DICTIONARY_PAGE) {
        all += pages.count;
        if (pages.encoding == Encoding.PLAIN_DICTIONARY
            || pages.encoding == Encoding.RLE_DICTIONARY) {
          coded += pages.count;
        }
      }
    }
    return coded / Math.max(1, all);
  }

  private LeafCursor openCursor(SchemaNode node, DataType declared, int batchRows) {
    Leaf leaf = projection.leaf(node, declared);
    ColumnMetaData chunk = chunk(leaf).meta_data;
    return new LeafCursor(
        new ChunkPages(file, chunk, leaf, Math.max(LEAST_ENTRIES, batchRows)),
        leaf,
        chunk.num_values);
  }

  private ParquetStatistics statistics(Leaf leaf) {
    return new ParquetStatistics(
        leaf, rows(), chunk(leaf).meta_data.statistics, projection.footer());
  }

  private ColumnChunk chunk(Leaf leaf) {
    return group.columns.get(leaf.node.chunk());
  }
}
