package dev.skep.session.compare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.session.Output;
import dev.skep.session.Session;
import java.time.ZoneId;
import java.util.Set;
import java.util.TreeSet;

/**
 * Compares two tables as multisets of rows. A first pass adds up the rows' hashes by partition and
 * bucket. Only where those differ does a second pass sort the rows and match them.
 */
public final class TableComparison {
  private final SessionQueries queries;

  /**
   * @param session for this use alone, since some of its settings change
   * @param listener hears of warnings, such as fields that did not parse
   */
  public TableComparison(Session session, Output listener) {
    this.queries = new SessionQueries(session, listener);
  }

  public ComparisonReport compare(TableChoice a, TableChoice b, ComparisonOptions options) {
    ComparedTable first = ComparedTable.find(a, queries);
    ComparedTable second = ComparedTable.find(b, queries);
    Differences found = differences(first, second, options);
    Catalog catalog = queries.session().catalog();
    if (found.partitions.isEmpty()
        && !first.hasChosenPartition(catalog)
        && !second.hasChosenPartition(catalog)) {
      // A mistyped value must not pass for a proof.
      throw ErrorCode.UNKNOWN_PARTITION.raise(a.partitions() + " in either table");
    }
    return new DifferenceText(found).report(a, b);
  }

  Differences differences(ComparedTable a, ComparedTable b, ComparisonOptions options) {
    ColumnPairing pairing = ColumnPairing.of(a, b, options);
    Tolerance tolerance = options.tolerance();
    ComparisonQueries sql = new ComparisonQueries(a, b, pairing, tolerance);
    ZoneId zone = queries.session().settings().get(CoreSettings.TIME_ZONE);
    Differences found = new Differences(pairing, tolerance, zone);
    Set<Long> partitions = new TreeSet<>();
    Set<Long> buckets = new TreeSet<>();
    int next = pairing.partitionColumns();
    queries.run(
        sql.totals(),
        row -> {
          long inA = RowCopies.number(row, next + 2).longValue();
          long inB = RowCopies.number(row, next + 3).longValue();
          PartitionCounts partition = found.partition(row);
          partition.rows[0] += inA;
          partition.rows[1] += inB;
          if (inA != inB || !Boolean.TRUE.equals(row.get(next + 4))) {
            buckets.add(RowCopies.number(row, next).longValue());
            partitions.add(RowCopies.number(row, next + 1).longValue());
          }
        });
    if (!buckets.isEmpty()) {
      RowMatcher matcher = new RowMatcher(tolerance, sql.reach(), found::add);
      int columns = pairing.columns().size();
      queries.run(sql.rows(partitions, buckets), row -> matcher.add(new RowCopies(row, columns)));
      matcher.finish();
      found.finish();
      checkPassesAgree(found.total(), tolerance);
    }
    return found;
  }

  private static void checkPassesAgree(PartitionCounts total, Tolerance tolerance) {
    if (total.rows[0] - total.only[0] != total.rows[1] - total.only[1]
        || (tolerance.isExact() && !total.differs())) {
      throw ErrorCode.COMMAND_FAILED.raise(
          "the comparison", "a table's rows changed between its two passes");
    }
  }
}
