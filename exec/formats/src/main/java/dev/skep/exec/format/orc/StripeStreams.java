package dev.skep.exec.format.orc;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.storage.ByteRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.TimeZone;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.RowIndex;
import org.apache.orc.OrcProto.Stream;
import org.apache.orc.OrcProto.StripeFooter;
import org.apache.orc.OrcProto.StripeInformation;

/** The streams of one stripe, by column and kind. */
final class StripeStreams {
  private static final List<Stream.Kind> DATA_KINDS =
      List.of(
          Stream.Kind.PRESENT,
          Stream.Kind.DATA,
          Stream.Kind.LENGTH,
          Stream.Kind.DICTIONARY_DATA,
          Stream.Kind.SECONDARY);

  final FileTail tail;
  private final StripeFooter footer;
  private final Map<Long, ByteRange> extents = new HashMap<>();
  private final Map<Integer, RowIndex> indexes = new HashMap<>();

  StripeStreams(FileTail tail, StripeInformation stripe) {
    long start = stripe.getOffset();
    long footerStart = start + stripe.getIndexLength() + stripe.getDataLength();
    this.tail = tail;
    this.footer = tail.stream(footerStart, stripe.getFooterLength()).parse(StripeFooter.parser());
    for (ColumnEncoding encoding : footer.getColumnsList()) {
      if (encoding.getUnknownFields().hasField(ColumnEncoding.KIND_FIELD_NUMBER)) {
        throw BadFileException.unknown("an encoding");
      }
    }
    for (Stream stream : footer.getStreamsList()) {
      if (stream.hasKind()) {
        extents.put(
            key(stream.getColumn(), stream.getKind()), new ByteRange(start, stream.getLength()));
      }
      start += stream.getLength();
    }
  }

  boolean has(int column, Stream.Kind kind) {
    return extents.containsKey(key(column, kind));
  }

  long length(int column, Stream.Kind kind) {
    ByteRange extent = extents.get(key(column, kind));
    return extent == null ? 0 : extent.length();
  }

  /** Where a column's values lie, without its indexes. */
  List<ByteRange> dataRanges(int column) {
    return DATA_KINDS.stream()
        .filter(kind -> has(column, kind))
        .map(kind -> extents.get(key(column, kind)))
        .toList();
  }

  /** An empty stream may be left out of the file. */
  StreamInput open(int column, Stream.Kind kind) {
    ByteRange extent = extents.getOrDefault(key(column, kind), new ByteRange(0, 0));
    return tail.stream(extent.start(), extent.length());
  }

  IntegerDecoder integers(int column, Stream.Kind kind, boolean signed) {
    ColumnEncoding.Kind encoding = footer.getColumns(column).getKind();
    boolean secondVersion =
        encoding == ColumnEncoding.Kind.DIRECT_V2 || encoding == ColumnEncoding.Kind.DICTIONARY_V2;
    return new IntegerDecoder(open(column, kind), secondVersion, signed);
  }

  /** The number of entries in a column's dictionary, or -1 if it has none. */
  int dictionarySize(int column) {
    ColumnEncoding encoding = footer.getColumns(column);
    return switch (encoding.getKind()) {
      case DICTIONARY, DICTIONARY_V2 -> encoding.getDictionarySize();
      case DIRECT, DIRECT_V2 -> -1;
    };
  }

  TimeZone writerZone() {
    String name = footer.getWriterTimezone();
    return name.isEmpty() ? TimeZone.getDefault() : TimeZone.getTimeZone(name);
  }

  /** An entry for each group of rows; none if the file has no index. */
  RowIndex index(int column) {
    RowIndex index = indexes.get(column);
    if (index == null) {
      index = open(column, Stream.Kind.ROW_INDEX).parse(RowIndex.parser());
      indexes.put(column, index);
    }
    return index;
  }

  /** Where a group of rows starts in each of a column's streams. */
  PrimitiveIterator.OfLong positions(int column, int group) {
    return index(column).getEntry(group).getPositionsList().stream()
        .mapToLong(Long::longValue)
        .iterator();
  }

  private static long key(int column, Stream.Kind kind) {
    return (long) column << 8 | kind.getNumber();
  }
}
