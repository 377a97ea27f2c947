package dev.skep.session.compare;

import dev.skep.exec.type.DecimalType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The two queries of a comparison. Both give each row three hashes:
 *
 * <pre>
 * whole     of all its values
 * outline   of all but the numbers that the tolerance applies to
 * family    of its key, or without one its outline. Rows that may belong together share it.
 * </pre>
 */
final class ComparisonQueries {
  /** How many columns {@link #rows} has before the compared ones. */
  static final int LEADING_COLUMNS = 5;

  /** Beyond this many, a list in the text costs more than it spares. */
  private static final int MOST_LISTED = 2000;

  private final Map<Side, ComparedTable> tables;
  private final ColumnPairing pairing;
  private final Tolerance tolerance;
  private final List<Integer> strict = new ArrayList<>();
  private final List<Integer> tolerant = new ArrayList<>();

  ComparisonQueries(ComparedTable a, ComparedTable b, ColumnPairing pairing, Tolerance tolerance) {
    this.tables = Map.of(Side.A, a, Side.B, b);
    this.pairing = pairing;
    this.tolerance = tolerance;
    for (int i = 0; i < pairing.columns().size(); i++) {
      boolean exact =
          tolerance.isExact()
              || i < pairing.partitionColumns()
              || pairing.key().contains(i)
              || !pairing.columns().get(i).holdsFloats();
      (exact ? strict : tolerant).add(i);
    }
  }

  /** How far apart the magnitudes of two rows may be that count as the same. */
  double reach() {
    return tolerant.stream().mapToDouble(ComparisonQueries::weight).sum() * tolerance.reach();
  }

  /**
   * Reads each table once, and moves no row. Gives the partition columns, the partition's hash, a
   * bucket of families, the rows of each side there, and whether their hashes add up to the same.
   */
  String totals() {
    String groups = names(partitionColumns()) + "bucket";
    return ("SELECT %s, %s, sum(1 - side), sum(side),"
            + " sum(shiftright(whole, 32) * (1 - 2 * side)) = 0"
            + " AND sum((whole & 4294967295L) * (1 - 2 * side)) = 0 FROM (%s) t GROUP BY %s")
        .formatted(groups, hash(partitionColumns()), hashed("true"), groups);
  }

  /**
   * The rows of some partitions and buckets, sorted so that those which may match are neighbours.
   * Gives the side, the three hashes, the magnitude and then the columns.
   */
  String rows(Collection<Long> partitions, Collection<Long> buckets) {
    String magnitude =
        tree(
            tolerant.stream()
                .map(i -> "coalesce(skep_magnitude(c%d), 0D) * %sD".formatted(i, weight(i)))
                .toList(),
            "+",
            "0D");
    return ("SELECT side, family, outline, whole, %s AS magnitude, %s bucket FROM (%s) t WHERE %s"
            + " ORDER BY family, outline, magnitude, whole, side")
        .formatted(
            magnitude,
            names(allColumns()),
            hashed(isAmong(hash(partitionColumns()), partitions)),
            isAmong("bucket", buckets));
  }

  private String hashed(String condition) {
    return Stream.of(Side.values())
        .map(side -> hashed(side, condition))
        .collect(Collectors.joining(" UNION ALL "));
  }

  private String hashed(Side side, String condition) {
    String columns = names(allColumns());
    String values =
        allColumns().stream()
            .map(i -> pairing.columns().get(i).value(side) + " AS c" + i + ", ")
            .collect(Collectors.joining());
    String query =
        "SELECT %s%d AS side%s"
            .formatted(values, side.ordinal(), Objects.requireNonNull(tables.get(side)).rows());
    query =
        "SELECT %sside, %s AS strict FROM (%s) t WHERE %s"
            .formatted(columns, hash(strict), query, condition);
    query =
        "SELECT %sside, %s AS whole, %s AS outline FROM (%s) t"
            .formatted(
                columns, withTolerant("skep_fingerprint"), withTolerant("skep_outline"), query);
    String family = pairing.key().isEmpty() ? "outline" : hash(pairing.key());
    // With many partitions, finer buckets would make the totals as large as the tables.
    int mask = pairing.partitionColumns() == 0 ? 4095 : 127;
    return "SELECT %sside, whole, outline, %s AS family, %s & %d AS bucket FROM (%s) t"
        .formatted(columns, family, family, mask, query);
  }

  private String withTolerant(String function) {
    return tolerant.isEmpty()
        ? "strict"
        : "skep_fingerprint(strict, " + combined(function, tolerant) + ")";
  }

  /** The last mixing keeps values that have changed rows from cancelling out in a sum. */
  private String hash(List<Integer> columns) {
    return "skep_fingerprint(0, " + combined("skep_fingerprint", columns) + ")";
  }

  private String combined(String function, List<Integer> columns) {
    return tree(
        columns.stream()
            .map(i -> "coalesce(%s(%d, %s), 0L)".formatted(function, i + 1, hashable(i)))
            .toList(),
        "^",
        "0L");
  }

  /** A double tells all decimals of 15 digits apart, and reaches a function without an object. */
  private String hashable(int column) {
    return (pairing.columns().get(column).type() instanceof DecimalType decimal
            && decimal.precision() <= 15)
        ? "CAST(c" + column + " AS double)"
        : "c" + column;
  }

  /** Balanced, since a chain for a wide table would be deeper than the parser allows. */
  private static String tree(List<String> terms, String operator, String ofNone) {
    if (terms.size() <= 1) {
      return terms.isEmpty() ? ofNone : terms.get(0);
    }
    int half = terms.size() / 2;
    return "(%s %s %s)"
        .formatted(
            tree(terms.subList(0, half), operator, ofNone),
            operator,
            tree(terms.subList(half, terms.size()), operator, ofNone));
  }

  private static String isAmong(String value, Collection<Long> wanted) {
    return wanted.size() > MOST_LISTED
        ? "true"
        : wanted.stream()
            .map(each -> each + "L")
            .collect(Collectors.joining(", ", value + " IN (", ")"));
  }

  /** Unequal, so that columns which add up to a constant still spread the rows. */
  private static double weight(int column) {
    return 1 + (column * 0.6180339887) % 1;
  }

  private List<Integer> partitionColumns() {
    return allColumns().subList(0, pairing.partitionColumns());
  }

  private List<Integer> allColumns() {
    return IntStream.range(0, pairing.columns().size()).boxed().toList();
  }

  private static String names(List<Integer> columns) {
    return columns.stream().map(i -> "c" + i + ", ").collect(Collectors.joining());
  }
}
