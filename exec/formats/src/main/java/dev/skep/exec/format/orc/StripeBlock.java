package dev.skep.exec.format.orc;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.columnar.Bounds;
import dev.skep.exec.format.columnar.ColumnReader;
import dev.skep.exec.format.columnar.RowBlock;
import dev.skep.exec.format.columnar.RowRange;
import dev.skep.exec.storage.ByteRange;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.Layout;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto.ColumnStatistics;
import org.apache.orc.OrcProto.Metadata;
import org.apache.orc.OrcProto.RowIndex;
import org.apache.orc.OrcProto.Stream;
import org.apache.orc.OrcProto.StripeInformation;
import org.apache.orc.OrcProto.Type;
import org.jspecify.annotations.Nullable;

/** A stripe, seen through a request. */
final class StripeBlock implements RowBlock {
  private static final int[] NO_ROWS = {};

  private final FileTail tail;
  private final int number;
  private final StripeInformation stripe;
  private final List<Match> matches;
  private final TaskContext context;
  private @Nullable StripeStreams streams;

  /** A column of the request, and its number in the file, or -1 if the file lacks it. */
  record Match(Field declared, int column) {}

  StripeBlock(FileTail tail, int number, List<Match> matches, TaskContext context) {
    this.tail = tail;
    this.number = number;
    this.stripe = tail.footer.getStripes(number);
    this.matches = matches;
    this.context = context;
  }

  @Override
  public long start() {
    return stripe.getOffset();
  }

  @Override
  public long length() {
    return stripe.getIndexLength() + stripe.getDataLength();
  }

  @Override
  public long rows() {
    return stripe.getNumberOfRows();
  }

  /** The rows to an entry of the index. */
  @Override
  public long granule() {
    int stride = tail.footer.getRowIndexStride();
    return stride > 0 && stripe.getIndexLength() > 0 ? stride : rows();
  }

  @Override
  public Bounds bounds(int column) {
    Match match = matches.get(column);
    if (match.column < 0) {
      return Bounds.allNull(rows());
    }
    return hasUsableBounds(match) && OrcStatistics.mergesSoundly(tail)
        ? bounds(statistics(match), rows(), match)
        : Bounds.UNKNOWN;
  }

  @Override
  public List<RowRange> candidates(ColumnRange range) {
    Match match = matches.get(range.column());
    long stride = granule();
    if (stride >= rows() || !hasUsableBounds(match)) {
      return List.of(new RowRange(0, rows()));
    }
    RowIndex index = streams().index(match.column);
    if (index.getEntryCount() != (rows() + stride - 1) / stride) {
      return List.of(new RowRange(0, rows()));
    }
    List<RowRange> candidates = new ArrayList<>();
    for (int group = 0; group * stride < rows(); group++) {
      long first = group * stride;
      long end = Math.min(rows(), first + stride);
      if (bounds(index.getEntry(group).getStatistics(), end - first, match).mayOverlap(range)) {
        RowRange.append(candidates, first, end);
      }
    }
    return candidates;
  }

  @Override
  public FileStatistics.ColumnStatistics estimate(int column) {
    Match match = matches.get(column);
    if (match.column < 0) {
      return new FileStatistics.ColumnStatistics(null, null, -1, 0, 0);
    }
    ColumnStatistics statistics = statistics(match);
    double bytes =
        statistics.getStringStatistics().getSum() + statistics.getBinaryStatistics().getSum();
    return new FileStatistics.ColumnStatistics(
        null,
        null,
        -1,
        streams().dictionarySize(match.column),
        bytes > 0 ? bytes / Math.max(1, statistics.getNumberOfValues()) : -1);
  }

  @Override
  public List<ByteRange> ranges(int column) {
    List<ByteRange> ranges = new ArrayList<>();
    int stored = matches.get(column).column;
    if (stored >= 0) {
      addRanges(stored, ranges);
    }
    return ranges;
  }

  private void addRanges(int column, List<ByteRange> ranges) {
    ranges.addAll(streams().dataRanges(column));
    for (int child : tail.footer.getTypes(column).getSubtypesList()) {
      if (child > column) {
        addRanges(child, ranges);
      }
    }
  }

  @Override
  public double bytesPerRow(int column) {
    Match match = matches.get(column);
    return match.column < 0 ? 0 : decodedBytes(match.column, false) / Math.max(1, rows());
  }

  @Override
  public boolean endsBatches(int column) {
    return false;
  }

  /** Strings under a dictionary stay there, unless they are part of a nested value. */
  private double decodedBytes(int column, boolean boxed) {
    Type type = tail.footer.getTypes(column);
    DataType stored = OrcTypes.primitive(type);
    double bytes = boxed ? (double) BOXED_VALUE_BYTES * statistics(column).getNumberOfValues() : 0;
    if (stored == null) {
      for (int child : type.getSubtypesList()) {
        bytes += child > column ? decodedBytes(child, true) : 0;
      }
    } else if (stored.layout() == Layout.BYTES && (boxed || streams().dictionarySize(column) < 0)) {
      ColumnStatistics statistics = statistics(column);
      bytes +=
          Math.max(
              streams().length(column, Stream.Kind.DATA),
              statistics.getStringStatistics().getSum()
                  + statistics.getBinaryStatistics().getSum());
    }
    return bytes;
  }

  @Override
  public ColumnReader open(int column, int batchRows) {
    Match match = matches.get(column);
    return match.column < 0
        ? ColumnReader.allNull(match.declared.type(), batchRows)
        : new Reader(new TreeReader(streams(), match.column, match.declared, context), batchRows);
  }

  private boolean hasUsableBounds(Match match) {
    DataType stored = OrcTypes.primitive(tail.footer.getTypes(match.column));
    return stored != null
        && TreeReader.evolution(stored, match.declared, tail, context).keepsValues();
  }

  private Bounds bounds(ColumnStatistics statistics, long rows, Match match) {
    return OrcStatistics.read(statistics, rows, match.declared.type(), tail);
  }

  private ColumnStatistics statistics(Match match) {
    return statistics(match.column);
  }

  private ColumnStatistics statistics(int column) {
    if (tail.footer.getStripesCount() == 1 && column < tail.footer.getStatisticsCount()) {
      return tail.footer.getStatistics(column);
    }
    Metadata stripes = tail.stripeStatistics();
    return stripes.getStripeStatsCount() == tail.footer.getStripesCount()
            && column < stripes.getStripeStats(number).getColStatsCount()
        ? stripes.getStripeStats(number).getColStats(column)
        : ColumnStatistics.getDefaultInstance();
  }

  private StripeStreams streams() {
    if (streams == null) {
      streams = new StripeStreams(tail, stripe);
    }
    return streams;
  }

  /** Jumps by the index when it would otherwise decode its way past more than a batch. */
  private final class Reader implements ColumnReader {
    private final TreeReader tree;
    private final int batchRows;
    private long position;

    Reader(TreeReader tree, int batchRows) {
      this.batchRows = batchRows;
      this.tree = tree;
    }

    @Override
    public Vector read(long first, int size, int @Nullable [] rows, int count) {
      long stride = granule();
      long groupStart = first - first % stride;
      if (groupStart > position + BATCH_ROWS) {
        tree.seek((int) (first / stride));
        position = groupStart;
      }
      while (position < first) {
        int skipped = (int) Math.min(batchRows, first - position);
        tree.read(skipped, NO_ROWS, 0);
        position += skipped;
      }
      position += size;
      return tree.read(size, rows, count);
    }
  }
}
