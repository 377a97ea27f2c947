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
import org.apache.orc.OrcProto.ColumnStatistics;
import org.apache.orc.OrcProto.DateStatistics;
import org.apache.orc.OrcProto.DecimalStatistics;
import org.apache.orc.OrcProto.DoubleStatistics;
import org.apache.orc.OrcProto.IntegerStatistics;
import org.apache.orc.OrcProto.StringStatistics;
import org.apache.orc.OrcProto.TimestampStatistics;
import org.jspecify.annotations.Nullable;

/**
 * What the statistics of a file, a stripe or a group of rows prove. Those from a writer with a
 * known fault, or at odds with themselves, prove nothing, so that no row is skipped by them.
 */
final class OrcStatistics {
  /** The first writer version that orders strings by their bytes and merges maxima rightly. */
  private static final int SOUND_ORDER = 1;

  /** The version of the Java writer whose bounds of decimals are wrong. */
  private static final int UNSOUND_DECIMALS = 6;

  /** What the Java writer puts in a bound for bytes that are not UTF-8. */
  static final char REPLACEMENT = 0xfffd;

  private OrcStatistics() {}

  /** Whether the bounds of stripes and of the file hold, and not only those of groups. */
  static boolean mergesSoundly(FileTail tail) {
    return tail.postScript.getWriterVersion() >= SOUND_ORDER;
  }

  /** The bounds of a top-level column, whose values are of the type as they are stored. */
  static Bounds read(ColumnStatistics stored, long rows, DataType type, FileTail tail) {
    long values = stored.hasNumberOfValues() ? stored.getNumberOfValues() : -1;
    if (values > rows
        || (values >= 0 && values < rows && stored.hasHasNull() && !stored.getHasNull())) {
      return Bounds.UNKNOWN;
    }
    return Bounds.ofFile(
        bound(stored, true, type, tail),
        bound(stored, false, type, tail),
        values,
        values < 0 ? -1 : rows - values);
  }

  private static @Nullable Object bound(
      ColumnStatistics stored, boolean least, DataType type, FileTail tail) {
    if (type.isIntegral()) {
      return integer(stored.getIntStatistics(), least, type);
    } else if (type.layout() == Layout.DOUBLE) {
      return floating(stored.getDoubleStatistics(), least, type);
    } else if (type.layout() == Layout.BYTES) {
      return mergesSoundly(tail) ? string(stored.getStringStatistics(), least) : null;
    } else if (type instanceof DecimalType decimal) {
      boolean unsound =
          tail.postScript.getWriterVersion() == UNSOUND_DECIMALS && tail.footer.getWriter() == 0;
      return unsound ? null : decimal(stored.getDecimalStatistics(), least, decimal);
    } else if (type == PrimitiveType.DATE) {
      return date(stored.getDateStatistics(), least, tail.proleptic);
    } else if (type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_ZONE) {
      return timestamp(stored.getTimestampStatistics(), least, type, tail.proleptic);
    }
    return null;
  }

  private static @Nullable Object integer(IntegerStatistics stored, boolean least, DataType type) {
    long value = least ? stored.getMinimum() : stored.getMaximum();
    Object boxed = Boxing.fromLong(type, value);
    return stored.hasMinimum() && stored.hasMaximum() && Boxing.low(boxed) == value ? boxed : null;
  }

  /** A group that starts with NaN has that for its bounds, and merging then loses its values. */
  private static @Nullable Object floating(DoubleStatistics stored, boolean least, DataType type) {
    return stored.hasMinimum() && stored.hasMaximum() && !Double.isNaN(stored.getSum())
        ? Boxing.fromDouble(type, least ? stored.getMinimum() : stored.getMaximum())
        : null;
  }

  private static @Nullable Object string(StringStatistics stored, boolean least) {
    ByteString bytes = least ? stored.getMinimumBytes() : stored.getMaximumBytes();
    return stored.hasMinimum()
            && stored.hasMaximum()
            && bytes.toStringUtf8().indexOf(REPLACEMENT) < 0
        ? Text.of(bytes.toByteArray())
        : null;
  }

  private static @Nullable Object decimal(
      DecimalStatistics stored, boolean least, DecimalType type) {
    try {
      BigDecimal value = new BigDecimal(least ? stored.getMinimum() : stored.getMaximum());
      return Math.abs((long) value.scale()) > 2 * DecimalType.MAX_PRECISION
          ? null
          : value.setScale(type.scale(), least ? RoundingMode.FLOOR : RoundingMode.CEILING);
    } catch (NumberFormatException absent) {
      return null;
    }
  }

  private static @Nullable Object date(DateStatistics stored, boolean least, boolean proleptic) {
    long day = least ? stored.getMinimum() : stored.getMaximum();
    return stored.hasMinimum() && stored.hasMaximum()
        ? LocalDate.ofEpochDay(proleptic ? day : HybridCalendar.toProleptic(day))
        : null;
  }

  /** The bounds are in milliseconds, and a time just before 1970 is read a second late. */
  private static @Nullable Object timestamp(
      TimestampStatistics stored, boolean least, DataType type, boolean proleptic) {
    long seconds =
        least
            ? Math.floorDiv(stored.getMinimumUtc(), 1000) - 1
            : Math.floorDiv(stored.getMaximumUtc(), 1000) + 2;
    boolean julian = seconds / HybridCalendar.SECONDS_PER_DAY <= HybridCalendar.FIRST_GREGORIAN_DAY;
    return stored.hasMinimumUtc() && stored.hasMaximumUtc() && (proleptic || !julian)
        ? Boxing.fromWide(type, seconds, 0)
        : null;
  }
}
