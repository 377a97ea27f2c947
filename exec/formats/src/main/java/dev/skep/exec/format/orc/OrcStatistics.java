package dev.skep.exec.format.orc;

import com.google.protobuf.ByteString;
import dev.skep.exec.format.columnar.Bounds;
import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import org.apache.orc.OrcProto.BinaryStatistics;
import org.apache.orc.OrcProto.BucketStatistics;
import org.apache.orc.OrcProto.ColumnStatistics;
import org.apache.orc.OrcProto.DateStatistics;
import org.apache.orc.OrcProto.DecimalStatistics;
import org.apache.orc.OrcProto.DoubleStatistics;
import org.apache.orc.OrcProto.IntegerStatistics;
import org.apache.orc.OrcProto.StringStatistics;
import org.apache.orc.OrcProto.TimestampStatistics;
import org.jspecify.annotations.Nullable;

/** Reads and writes the statistics of a file, a stripe or a group of rows. */
final class OrcStatistics {
  /** The first writer version whose bounds of strings are right. */
  private static final int SOUND_STRINGS = 1;

  /** The version of the Java writer whose bounds of decimals are wrong. */
  private static final int UNSOUND_DECIMALS = 6;

  private static final int LONGEST_STRING = 1024;

  private OrcStatistics() {}

  /**
   * What a writer knows of some values.
   *
   * @param sum the true booleans, the bytes of strings, or the sum of floating-point numbers
   */
  record Summary(Bounds bounds, double sum) {
    static final Summary EMPTY = new Summary(Bounds.EMPTY, 0);

    Summary plus(Summary other) {
      return new Summary(bounds.union(other.bounds), sum + other.sum);
    }
  }

  /** The bounds of a top-level column, whose values are of the type as they are stored. */
  static Bounds read(ColumnStatistics stored, long rows, DataType type, FileTail tail) {
    long values = stored.hasNumberOfValues() ? stored.getNumberOfValues() : -1;
    return new Bounds(
        bound(stored, true, type, tail),
        bound(stored, false, type, tail),
        values,
        values < 0 ? -1 : rows - values);
  }

  private static @Nullable Object bound(
      ColumnStatistics stored, boolean least, DataType type, FileTail tail) {
    int version = tail.postScript.getWriterVersion();
    IntegerStatistics integers = stored.getIntStatistics();
    DoubleStatistics doubles = stored.getDoubleStatistics();
    StringStatistics strings = stored.getStringStatistics();
    DecimalStatistics decimals = stored.getDecimalStatistics();
    DateStatistics dates = stored.getDateStatistics();
    TimestampStatistics times = stored.getTimestampStatistics();
    if (type.isIntegral() && integers.hasMinimum() && integers.hasMaximum()) {
      return Boxing.fromLong(type, least ? integers.getMinimum() : integers.getMaximum());
    } else if (type.layout() == Layout.DOUBLE && doubles.hasMinimum() && doubles.hasMaximum()) {
      return Boxing.fromDouble(type, least ? doubles.getMinimum() : doubles.getMaximum());
    } else if (strings.hasMinimum() && strings.hasMaximum() && version >= SOUND_STRINGS) {
      return Text.of((least ? strings.getMinimumBytes() : strings.getMaximumBytes()).toByteArray());
    } else if (type instanceof DecimalType decimal
        && decimals.hasMinimum()
        && decimals.hasMaximum()
        && (version != UNSOUND_DECIMALS || tail.footer.getWriter() != 0)) {
      return new BigDecimal(least ? decimals.getMinimum() : decimals.getMaximum())
          .setScale(decimal.scale(), least ? RoundingMode.FLOOR : RoundingMode.CEILING);
    } else if (dates.hasMinimum() && dates.hasMaximum()) {
      long day = least ? dates.getMinimum() : dates.getMaximum();
      return LocalDate.ofEpochDay(tail.proleptic ? day : HybridCalendar.toProleptic(day));
    } else if (times.hasMinimumUtc() && times.hasMaximumUtc()) {
      // The bounds are in milliseconds, and a time just before 1970 is read a second late.
      long seconds =
          least
              ? Math.floorDiv(times.getMinimumUtc(), 1000) - 1
              : Math.floorDiv(times.getMaximumUtc(), 1000) + 2;
      boolean julian =
          seconds / HybridCalendar.SECONDS_PER_DAY <= HybridCalendar.FIRST_GREGORIAN_DAY;
      return julian && !tail.proleptic ? null : Boxing.fromWide(type, seconds, 0);
    }
    return null;
  }

  /** The bounds are of values in the file's calendar. */
  static ColumnStatistics write(Summary summary, DataType type) {
    Bounds bounds = summary.bounds();
    Object min = bounds.min();
    Object max = bounds.max();
    long sum = (long) summary.sum();
    ColumnStatistics.Builder out =
        ColumnStatistics.newBuilder()
            .setNumberOfValues(bounds.values())
            .setHasNull(bounds.nulls() > 0);
    if (type == PrimitiveType.BOOLEAN) {
      out.setBucketStatistics(BucketStatistics.newBuilder().addCount(sum));
    } else if (type == PrimitiveType.BINARY) {
      out.setBinaryStatistics(BinaryStatistics.newBuilder().setSum(sum));
    } else if (min != null && max != null) {
      writeBounds(min, max, summary.sum(), type, out);
    }
    return out.build();
  }

  private static void writeBounds(
      Object min, Object max, double sum, DataType type, ColumnStatistics.Builder out) {
    if (type.isIntegral()) {
      out.setIntStatistics(
          IntegerStatistics.newBuilder().setMinimum(Boxing.low(min)).setMaximum(Boxing.low(max)));
    } else if (min instanceof BigDecimal least && max instanceof BigDecimal greatest) {
      out.setDecimalStatistics(
          DecimalStatistics.newBuilder()
              .setMinimum(least.toPlainString())
              .setMaximum(greatest.toPlainString()));
    } else if (min instanceof Number least && max instanceof Number greatest) {
      out.setDoubleStatistics(
          DoubleStatistics.newBuilder()
              .setMinimum(least.doubleValue())
              .setMaximum(greatest.doubleValue())
              .setSum(sum));
    } else if (min instanceof Text least && max instanceof Text greatest) {
      if (Math.max(least.length(), greatest.length()) <= LONGEST_STRING) {
        out.setStringStatistics(
            StringStatistics.newBuilder()
                .setMinimumBytes(ByteString.copyFrom(least.toByteArray()))
                .setMaximumBytes(ByteString.copyFrom(greatest.toByteArray()))
                .setSum((long) sum));
      }
    } else if (type == PrimitiveType.DATE) {
      out.setDateStatistics(
          DateStatistics.newBuilder()
              .setMinimum((int) Boxing.low(min))
              .setMaximum((int) Boxing.low(max)));
    } else {
      out.setTimestampStatistics(
          TimestampStatistics.newBuilder().setMinimumUtc(millis(min)).setMaximumUtc(millis(max)));
    }
  }

  private static long millis(Object time) {
    return Boxing.high(time) * 1000 + Boxing.low(time) / TimestampReader.NANOS_PER_MILLI;
  }
}
