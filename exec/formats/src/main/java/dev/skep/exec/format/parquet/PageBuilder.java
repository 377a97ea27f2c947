package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.columnar.BlockCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The buffers in which the columns of one file put their pages together, one at a time. */
final class PageBuilder {
  /** The page's contents, before compression. */
  final ByteBuilder body = new ByteBuilder();

  private final ByteBuilder compressed = new ByteBuilder();
  private final ByteBuilder encodedHeader = new ByteBuilder();
  private final BlockCodec codec;

  /** A page as the file holds it, header and all. */
  record Page(byte[] bytes, int uncompressedLength) {}

  PageBuilder(BlockCodec codec) {
    this.codec = codec;
  }

  long sizeInBytes() {
    return (long) body.array().length + compressed.array().length;
  }

  /** Writes levels behind their length; without an array, all are the greatest. */
  void writeLevels(int @Nullable [] levels, int count, int maxLevel) {
    if (maxLevel == 0) {
      return;
    }
    body.writeLittleEndian(0, Integer.BYTES);
    int start = body.size();
    if (levels == null) {
      HybridEncoder.repeat(maxLevel, count, HybridDecoder.bitWidth(maxLevel), body);
    } else {
      HybridEncoder.write(levels, count, HybridDecoder.bitWidth(maxLevel), body);
    }
    ByteBuffer.wrap(body.array())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(start - Integer.BYTES, body.size() - start);
  }

  /** Ends the page, filling in the sizes and the checksum of its header. */
  Page build(PageType type, PageHeader header) throws IOException {
    ByteBuilder stored = body;
    if (codec != BlockCodec.NONE) {
      stored = compressed;
      compressed.clear();
      codec.compress(body.array(), 0, body.size(), compressed);
    }
    CRC32 checksum = new CRC32();
    checksum.update(stored.array(), 0, stored.size());
    header.setType(type).setCrc((int) checksum.getValue());
    header.setUncompressed_page_size(body.size()).setCompressed_page_size(stored.size());
    encodedHeader.clear();
    Util.writePageHeader(header, encodedHeader);

    byte[] bytes = Arrays.copyOf(encodedHeader.array(), encodedHeader.size() + stored.size());
    System.arraycopy(stored.array(), 0, bytes, encodedHeader.size(), stored.size());
    Page page = new Page(bytes, encodedHeader.size() + body.size());
    body.clear();
    return page;
  }
}
