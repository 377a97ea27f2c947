package dev.skep.exec.format.orc;

import com.google.protobuf.ByteString;
import dev.skep.exec.format.columnar.Bounds;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import org.apache.orc.OrcProto.CollectionStatistics;
import org.apache.orc.OrcProto.ColumnStatistics;
import org.apache.orc.OrcProto.DateStatistics;
import org.apache.orc.OrcProto.DecimalStatistics;
import org.apache.orc.OrcProto.DoubleStatistics;
import org.apache.orc.OrcProto.IntegerStatistics;
import org.apache.orc.OrcProto.StringStatistics;
import org.apache.orc.OrcProto.TimestampStatistics;

/**
 * What a writer knows of some values. ORC's readers up to 1.6 take a group without a minimum to be
 * all NULL, and skip it, so every group that has values gets bounds, however loose.
 *
 * @param bounds in the file's calendar; for lists and maps, of their sizes
 * @param sum the true booleans, the bytes of strings, the entries of lists and maps, or the sum of
 *     floating-point numbers
 */
record ColumnSummary(Bounds bounds, double sum) {
  static final ColumnSummary EMPTY = new ColumnSummary(Bounds.EMPTY, 0);

  private static final int LONGEST_STRING = 1024;

  /** The last character, and one that tells {@link OrcStatistics} not to count on the bound. */
  private static final String ABOVE_ALL =
      Character.toString(Character.MAX_CODE_POINT) + OrcStatistics.REPLACEMENT;

  ColumnSummary plus(ColumnSummary other) {
    return new ColumnSummary(bounds.union(other.bounds), sum + other.sum);
  }

  ColumnStatistics toStatistics(DataType type) {
    ColumnStatistics.Builder out =
        ColumnStatistics.newBuilder()
            .setNumberOfValues(bounds.values())
            .setHasNull(bounds.nulls() > 0);
    switch (OrcTypes.kind(type)) {
      case BOOLEAN -> out.getBucketStatisticsBuilder().addCount((long) sum);
      case BYTE, SHORT, INT, LONG -> integers(out.getIntStatisticsBuilder());
      case FLOAT, DOUBLE -> doubles(out.getDoubleStatisticsBuilder());
      case STRING, CHAR, VARCHAR -> strings(out.getStringStatisticsBuilder());
      case BINARY, GEOMETRY, GEOGRAPHY -> out.getBinaryStatisticsBuilder().setSum((long) sum);
      case DECIMAL -> decimals(out.getDecimalStatisticsBuilder());
      case DATE -> dates(out.getDateStatisticsBuilder());
      case TIMESTAMP, TIMESTAMP_INSTANT -> timestamps(out.getTimestampStatisticsBuilder());
      case LIST, MAP -> sizes(out.getCollectionStatisticsBuilder());
      case STRUCT, UNION -> {}
    }
    return out.build();
  }

  private void integers(IntegerStatistics.Builder out) {
    if (bounds.min() != null && bounds.max() != null) {
      out.setMinimum(Boxing.low(bounds.min())).setMaximum(Boxing.low(bounds.max()));
    }
  }

  /** Values with a NaN among them have no bounds but the infinities. */
  private void doubles(DoubleStatistics.Builder out) {
    if (bounds.min() instanceof Number min && bounds.max() instanceof Number max) {
      out.setMinimum(min.doubleValue()).setMaximum(max.doubleValue());
    } else if (bounds.values() > 0) {
      out.setMinimum(Double.NEGATIVE_INFINITY).setMaximum(Double.POSITIVE_INFINITY);
    }
    out.setSum(sum);
  }

  /** Shortened bounds go in the same fields, as ORC 1.5 does not know those made for them. */
  private void strings(StringStatistics.Builder out) {
    if (bounds.min() instanceof Text min && bounds.max() instanceof Text max) {
      out.setMinimumBytes(lowerBound(min)).setMaximumBytes(upperBound(max)).setSum((long) sum);
    }
  }

  private void decimals(DecimalStatistics.Builder out) {
    if (bounds.min() instanceof BigDecimal min && bounds.max() instanceof BigDecimal max) {
      out.setMinimum(min.toPlainString()).setMaximum(max.toPlainString());
    }
  }

  private void dates(DateStatistics.Builder out) {
    if (bounds.min() != null && bounds.max() != null) {
      out.setMinimum((int) Boxing.low(bounds.min())).setMaximum((int) Boxing.low(bounds.max()));
    }
  }

  private void timestamps(TimestampStatistics.Builder out) {
    if (bounds.min() != null && bounds.max() != null) {
      out.setMinimumUtc(millis(bounds.min())).setMaximumUtc(millis(bounds.max()));
    }
  }

  private void sizes(CollectionStatistics.Builder out) {
    if (bounds.min() instanceof Long min && bounds.max() instanceof Long max) {
      out.setMinChildren(min).setMaxChildren(max).setTotalChildren((long) sum);
    }
  }

  private static ByteString lowerBound(Text text) {
    return isExact(text) ? bytes(text) : ByteString.copyFromUtf8(prefix(text));
  }

  /** A prefix whose last character is raised by one. */
  private static ByteString upperBound(Text text) {
    if (isExact(text)) {
      return bytes(text);
    }
    String prefix = prefix(text);
    for (int end = prefix.length(); end > 0; end = prefix.offsetByCodePoints(end, -1)) {
      int raised = prefix.codePointBefore(end) + 1;
      if (Character.isValidCodePoint(raised) && raised != Character.MIN_SURROGATE) {
        return ByteString.copyFromUtf8(
            prefix.substring(0, prefix.offsetByCodePoints(end, -1)) + Character.toString(raised));
      }
    }
    return ByteString.copyFromUtf8(ABOVE_ALL);
  }

  /** Readers decode a bound, so it must be UTF-8 to keep its place in the order. */
  private static boolean isExact(Text text) {
    return text.length() <= LONGEST_STRING && bytes(text).isValidUtf8();
  }

  /** The characters before the limit, or before the first byte that is not UTF-8. */
  private static String prefix(Text text) {
    String decoded = text.slice(0, Math.min(text.length(), LONGEST_STRING)).toString();
    int invalid = decoded.indexOf(OrcStatistics.REPLACEMENT);
    return invalid < 0 ? decoded : decoded.substring(0, invalid);
  }

  private static ByteString bytes(Text text) {
    return ByteString.copyFrom(text.bytes(), text.start(), text.length());
  }

  private static long millis(Object time) {
    return Boxing.high(time) * 1000 + Boxing.low(time) / TimestampReader.NANOS_PER_MILLI;
  }
}
