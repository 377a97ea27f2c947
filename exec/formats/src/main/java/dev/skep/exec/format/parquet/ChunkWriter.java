package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.Bounds;
import dev.skep.exec.format.columnar.DenseValues;
import dev.skep.exec.format.columnar.Dictionary;
import dev.skep.exec.format.parquet.PageBuilder.Page;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Encodes one column chunk, a page at a time, and holds it until its row group ends. */
final class ChunkWriter {
  private static final int LARGEST_DICTIONARY = 2 << 20;

  /** A first page with a greater share of distinct values than this gets no dictionary. */
  private static final double MOST_DISTINCT = 0.9;

  /** Longer strings are left out of the statistics. */
  private static final int LONGEST_BOUND = 256;

  /** The objects that describe a page. */
  private static final int PAGE_OVERHEAD = 100;

  private final SchemaNode node;
  private final List<String> path;
  private final DataType type;
  private final ParquetWriteOptions options;
  private final PlainEncoder encoder;
  private final PageBuilder builder;
  private final List<DataPage> pages = new ArrayList<>();
  private @Nullable Dictionary dictionary;
  private boolean coding;
  private int codedPages;
  private long pageBytes;

  private record DataPage(Page page, int rows, Bounds bounds) {}

  /** A finished chunk. It has no column index if the bounds of some page are unknown. */
  record Chunk(ColumnChunk metadata, @Nullable ColumnIndex columnIndex, OffsetIndex offsetIndex) {}

  ChunkWriter(
      SchemaNode node,
      List<String> path,
      DataType type,
      ParquetWriteOptions options,
      PageBuilder builder) {
    this.node = node;
    this.path = path;
    this.type = type;
    this.options = options;
    this.encoder = new PlainEncoder(node.element(), options);
    this.builder = builder;
    // parquet-java gives binaries of a fixed length no dictionary, so not every reader expects one.
    boolean fixed = type == PrimitiveType.BINARY && node.element().type != Type.BYTE_ARRAY;
    this.coding = options.dictionaries() && type != PrimitiveType.BOOLEAN && !fixed;
  }

  long sizeInBytes() {
    return pageBytes + (dictionary == null ? 0 : dictionary.sizeInBytes());
  }

  /** Adds a page with an entry for each row of a vector. A top-level column needs no levels. */
  void writePage(
      Vector vector, int entries, int rows, int @Nullable [] repetitions, int @Nullable [] levels)
      throws IOException {
    encoder.dropUnrepresentable(vector, entries);
    builder.writeLevels(repetitions, entries, node.repetition());
    builder.writeLevels(definitions(vector, entries, levels), entries, node.definition());
    DenseValues values = DenseValues.of(vector, entries);
    // Only strings are stored as they are, and only their bounds are slow to find.
    Bounds bounds = type.layout() == Layout.BYTES ? null : values.bounds();
    int[] codes = writeValues(encoder.toStored(values));
    if (bounds == null) {
      bounds =
          codes == null || dictionary == null ? values.bounds() : dictionary.bounds(values, codes);
    }
    Encoding encoding = codes == null ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY;

    DataPageHeader header = new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE);
    Page page = builder.build(PageType.DATA_PAGE, new PageHeader().setData_page_header(header));
    pages.add(new DataPage(page, rows, bounds));
    pageBytes +=
        page.bytes().length
            + PAGE_OVERHEAD
            + Values.sizeInBytes(bounds.min())
            + Values.sizeInBytes(bounds.max());
  }

  private int @Nullable [] definitions(Vector vector, int entries, int @Nullable [] levels) {
    boolean[] nulls = vector.nulls;
    if (nulls == null) {
      return null;
    }
    int max = node.definition();
    int[] definitions = new int[entries];
    for (int i = 0; i < entries; i++) {
      definitions[i] = !nulls[i] ? max : levels == null ? 0 : Math.min(levels[i], max - 1);
    }
    return definitions;
  }

  /** Returns the codes that were written, or null if the values themselves were. */
  private int @Nullable [] writeValues(DenseValues stored) {
    if (coding && stored.count() > 0 && !(stored.vector() instanceof WideVector)) {
      Dictionary known = dictionary != null ? dictionary : new Dictionary(stored.vector().type);
      int[] codes = known.encode(stored);
      if (dictionary != null || known.size() <= MOST_DISTINCT * codes.length) {
        int width = Math.max(1, HybridDecoder.bitWidth(known.size() - 1));
        builder.body.write(width);
        HybridEncoder.write(codes, codes.length, width, builder.body);
        dictionary = known;
        coding = known.sizeInBytes() < LARGEST_DICTIONARY;
        codedPages++;
        return codes;
      }
    }
    // Hive's vectorized reader cannot go back to a dictionary after a plain page.
    coding = false;
    encoder.write(stored, builder.body);
    return null;
  }

  /** Adds the chunk's bytes, which will lie at {@code offset}, to {@code out}. */
  Chunk finish(long offset, List<byte[]> out) throws IOException {
    ColumnMetaData chunk = new ColumnMetaData().setType(node.element().type);
    chunk.setPath_in_schema(path).setCodec(options.codec()).addToEncodings(Encoding.RLE);
    if (dictionary != null) {
      encoder.write(dictionary.entries(), builder.body);
      PageHeader header = new PageHeader();
      header.setDictionary_page_header(
          new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN_DICTIONARY));
      add(builder.build(PageType.DICTIONARY_PAGE, header), chunk, out);
      chunk.setDictionary_page_offset(offset);
      countPages(chunk, PageType.DICTIONARY_PAGE, Encoding.PLAIN_DICTIONARY, 1);
    }
    countPages(chunk, PageType.DATA_PAGE, Encoding.PLAIN_DICTIONARY, codedPages);
    countPages(chunk, PageType.DATA_PAGE, Encoding.PLAIN, pages.size() - codedPages);
    chunk.setData_page_offset(offset + chunk.total_compressed_size);

    List<PageLocation> locations = new ArrayList<>();
    Bounds bounds = Bounds.EMPTY;
    long rows = 0;
    for (DataPage data : pages) {
      long start = offset + chunk.total_compressed_size;
      locations.add(new PageLocation(start, data.page.bytes().length, rows));
      add(data.page, chunk, out);
      bounds = bounds.union(data.bounds);
      rows += data.rows;
    }
    chunk.setNum_values(bounds.values() + bounds.nulls()).setStatistics(statistics(bounds));
    return new Chunk(new ColumnChunk(0).setMeta_data(chunk), index(), new OffsetIndex(locations));
  }

  private static void add(Page page, ColumnMetaData chunk, List<byte[]> out) {
    out.add(page.bytes());
    chunk.setTotal_compressed_size(chunk.total_compressed_size + page.bytes().length);
    chunk.setTotal_uncompressed_size(chunk.total_uncompressed_size + page.uncompressedLength());
  }

  private static void countPages(
      ColumnMetaData chunk, PageType kind, Encoding encoding, int count) {
    if (count > 0) {
      chunk.addToEncoding_stats(new PageEncodingStats(kind, encoding, count));
      if (kind == PageType.DATA_PAGE) {
        chunk.addToEncodings(encoding);
      }
    }
  }

  private Statistics statistics(Bounds bounds) {
    Statistics statistics = new Statistics().setNull_count(bounds.nulls());
    Object min = bounds.min();
    Object max = bounds.max();
    if (min != null && max != null && isStorable(min) && isStorable(max)) {
      statistics.setMin_value(encoder.bound(type, min, true));
      statistics.setMax_value(encoder.bound(type, max, false));
    }
    return statistics;
  }

  private boolean isStorable(Object bound) {
    return node.element().type != Type.INT96
        && !(bound instanceof Text text && text.length() > LONGEST_BOUND);
  }

  private @Nullable ColumnIndex index() {
    ColumnIndex index = new ColumnIndex().setBoundary_order(BoundaryOrder.UNORDERED);
    for (DataPage data : pages) {
      Statistics statistics = statistics(data.bounds);
      boolean empty = data.bounds.values() == 0;
      if (!empty && !statistics.isSetMin_value()) {
        return null;
      }
      index.addToNull_pages(empty);
      index.addToNull_counts(data.bounds.nulls());
      index.addToMin_values(empty ? ByteBuffer.allocate(0) : statistics.min_value);
      index.addToMax_values(empty ? ByteBuffer.allocate(0) : statistics.max_value);
    }
    return index;
  }
}
