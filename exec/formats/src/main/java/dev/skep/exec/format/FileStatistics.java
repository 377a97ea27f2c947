package dev.skep.exec.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An estimate of a file's contents, from its footer or a sample. It guides plans and never answers
 * a query.
 *
 * @param columns one for each column asked for
 */
public record FileStatistics(long rows, List<ColumnStatistics> columns) {
  /**
   * @param min a boxed value, or null if unknown; likewise {@code max}
   * @param distinct the number of distinct values, or -1 if unknown; likewise {@code nulls} and
   *     {@code averageBytes}
   */
  public record ColumnStatistics(
      @Nullable Object min, @Nullable Object max, long nulls, long distinct, double averageBytes) {}
}
