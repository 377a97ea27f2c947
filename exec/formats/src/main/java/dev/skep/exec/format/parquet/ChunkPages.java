package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.BlockCodec;
import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.format.columnar.RangeInput;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.io.IOException;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Walks the pages of a column chunk. A page is read and decompressed only if it is opened, and the
 * dictionary only when an opened page needs it.
 */
final class ChunkPages {
  final HybridDecoder repetitions = new HybridDecoder();
  final HybridDecoder definitions = new HybridDecoder();

  private final InputFile file;
  private final ColumnMetaData chunk;
  private final Leaf leaf;
  private final BlockCodec codec;
  private final RangeInput input;
  private final int capacity;
  private final Transcoder transcoder;
  private byte[] buffer = Bytes.NONE;
  private PageHeader header = new PageHeader();
  private long nextHeader;
  private @Nullable PlainValues plain;
  private @Nullable DictionaryValues dictionary;

  ChunkPages(InputFile file, ColumnMetaData chunk, Leaf leaf, int batchValues) {
    this.file = file;
    this.chunk = chunk;
    this.leaf = leaf;
    this.codec = Codecs.of(chunk.codec);
    this.input = open(file, chunk);
    this.capacity = (int) Math.min(batchValues, chunk.num_values);
    this.transcoder = new Transcoder(leaf);
    this.nextHeader = start(chunk);
  }

  /** Some writers give a dictionary's offset as 0 when there is none. */
  static long start(ColumnMetaData chunk) {
    return chunk.dictionary_page_offset > 0 && chunk.dictionary_page_offset < chunk.data_page_offset
        ? chunk.dictionary_page_offset
        : chunk.data_page_offset;
  }

  static RangeInput open(InputFile file, ColumnMetaData chunk) {
    return new RangeInput(file, start(chunk), chunk.total_compressed_size);
  }

  static PageHeader readHeader(RangeInput from) {
    try {
      return Util.readPageHeader(from);
    } catch (IOException e) {
      throw ThriftErrors.explain(e, "a page header before byte " + from.offset());
    }
  }

  /** The most values that one call may ask of a page. */
  int capacity() {
    return capacity;
  }

  /** Moves to the next data page, and returns its number of entries, NULLs included. */
  int next() {
    do {
      input.seek(nextHeader);
      header = readHeader(input);
      if (header.compressed_page_size < 0 || header.uncompressed_page_size < 0) {
        throw BadFileException.corrupt("a page's size is negative");
      }
      nextHeader = input.offset() + header.compressed_page_size;
    } while (header.type != PageType.DATA_PAGE && header.type != PageType.DATA_PAGE_V2);
    if (entries() < 0 || entries() > chunk.num_values) {
      throw BadFileException.corrupt("a page has " + entries() + " values");
    }
    return entries();
  }

  /** Points the level decoders at the current page, and returns its values. */
  PageValues open() {
    Text stored = body(input, header);
    SchemaNode node = leaf.node;
    if (header.type == PageType.DATA_PAGE) {
      DataPageHeader page = header.data_page_header;
      Text rest = expand(stored, header.uncompressed_page_size);
      Levels repeated =
          Levels.at(rest, page.repetition_level_encoding, node.repetition(), entries());
      Levels defined =
          Levels.at(repeated.rest(), page.definition_level_encoding, node.definition(), entries());
      return values(page.encoding, repeated.runs(), defined.runs(), defined.rest());
    }
    DataPageHeaderV2 page = header.data_page_header_v2;
    int middle = page.repetition_levels_byte_length;
    int levels = middle + page.definition_levels_byte_length;
    Text values = stored.slice(Objects.checkIndex(levels, stored.length() + 1), stored.length());
    if (page.is_compressed && values.length() > 0) {
      values = expand(values, header.uncompressed_page_size - levels);
    }
    return values(page.encoding, stored.slice(0, middle), stored.slice(middle, levels), values);
  }

  private int entries() {
    return header.type == PageType.DATA_PAGE
        ? header.data_page_header.num_values
        : header.data_page_header_v2.num_values;
  }

  private PageValues values(Encoding encoding, Text repeated, Text defined, Text values) {
    int maxDefinition = leaf.node.definition();
    repetitions.reset(repeated, HybridDecoder.bitWidth(leaf.node.repetition()));
    definitions.reset(defined, HybridDecoder.bitWidth(maxDefinition));
    if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
      if (dictionary == null) {
        dictionary = readDictionary();
      }
      dictionary.reset(values);
      return dictionary;
    }
    if (plain == null) {
      plain = leaf.plainValues(capacity);
    }
    boolean decodable = encoding == Encoding.PLAIN && !leaf.needsTranscoding();
    plain.reset(decodable ? values : transcoder.toPlain(encoding, values, countValues(defined)));
    return plain;
  }

  private int countValues(Text defined) {
    int maxDefinition = leaf.node.definition();
    int entries = entries();
    if (maxDefinition == 0 || entries == 0 || definitions.repeats(maxDefinition, entries)) {
      return entries;
    }
    int[] levels = new int[entries + NullMask.SLACK];
    definitions.read(levels, entries);
    definitions.reset(defined, HybridDecoder.bitWidth(maxDefinition));
    int count = 0;
    for (int i = 0; i < entries; i++) {
      count += levels[i] == maxDefinition ? 1 : 0;
    }
    return count;
  }

  private DictionaryValues readDictionary() {
    RangeInput from = open(file, chunk);
    PageHeader first = readHeader(from);
    if (first.type != PageType.DICTIONARY_PAGE) {
      throw BadFileException.corrupt("the dictionary of '" + leaf.node.name() + "' is missing");
    }
    // Strings go on pointing into the dictionary's bytes, so it gets a buffer of its own.
    byte[] pageBuffer = buffer;
    buffer = Bytes.NONE;
    Text page = expand(body(from, first), first.uncompressed_page_size);
    buffer = pageBuffer;
    int entries = Objects.checkIndex(first.dictionary_page_header.num_values, page.length() + 1);
    PlainValues values = leaf.plainValues(Math.max(1, entries));
    values.reset(leaf.uniform(page, entries));
    return new DictionaryValues(values.read(entries), entries, capacity);
  }

  private static Text body(RangeInput from, PageHeader of) {
    int start = from.take(of.compressed_page_size);
    if (of.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(from.window(), start, of.compressed_page_size);
      if ((int) checksum.getValue() != of.crc) {
        throw BadFileException.corrupt(
            "the page that ends at byte " + from.offset() + " fails its checksum");
      }
    }
    return new Text(from.window(), start, of.compressed_page_size);
  }

  private Text expand(Text stored, int length) {
    if (codec == BlockCodec.NONE) {
      return stored;
    } else if (length < 0 || length > chunk.total_uncompressed_size) {
      throw BadFileException.corrupt("a page is larger than its column");
    }
    buffer = RangeInput.withRoom(buffer, length);
    if (codec.expand(stored.bytes(), stored.start(), stored.length(), buffer, 0, length)
        != length) {
      throw BadFileException.corrupt("a page is shorter than declared");
    }
    return new Text(buffer, 0, length);
  }
}
