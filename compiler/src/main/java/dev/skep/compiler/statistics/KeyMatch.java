package dev.skep.compiler.statistics;

import java.util.List;

/** An equality between a column of each side of a join. */
public record KeyMatch(ColumnEstimate left, ColumnEstimate right) {
  /** How far a count of distinct values that was guessed from a range may be too high. */
  private static final double OVERCOUNT = 8;

  /** One pair of rows in this many matches. */
  public double odds() {
    double smallerDomain = Math.min(left.domain(), right.domain());
    double largerDomain = Math.max(left.domain(), right.domain());
    double mostLeft = Math.max(left.distinct(), right.distinct());
    boolean unrangedKeys =
        !left.range().isKnown()
            && !right.range().isKnown()
            && left.looksUnique()
            && right.looksUnique();
    if (unrangedKeys || left.range().resembles(right.range())) {
      // Of two columns that look like keys, the one in the larger table more likely refers to the
      // other.
      return left.looksUnique()
              && right.looksUnique()
              && !left.numbersItsRows()
              && !right.numbersItsRows()
          ? Math.max(smallerDomain, mostLeft / OVERCOUNT)
          : largerDomain;
    }
    // As with a calendar and five years of sales: the days that a filter leaves lie in those years.
    double narrowerSpan = Math.min(left.range().length(), right.range().length()) + 1;
    double common = Double.isNaN(narrowerSpan) ? 0 : Math.min(narrowerSpan, largerDomain);
    return Math.max(Math.max(smallerDomain, common), mostLeft);
  }

  /**
   * One pair of rows in this many matches on all keys. Several keys between the same two tables are
   * seldom independent: they are the compound key of one of the two, and either may be the one.
   */
  public static double odds(List<KeyMatch> keys) {
    double odds = 1;
    for (int i = 0; i < keys.size(); i++) {
      KeyMatch first = keys.get(i);
      double product = 1;
      double most = 1;
      for (int j = 0; j < keys.size(); j++) {
        KeyMatch key = keys.get(j);
        if (key.left.origin() == first.left.origin()
            && key.right.origin() == first.right.origin()) {
          if (j < i) {
            break;
          }
          product *= key.odds();
          most = Math.max(most, key.odds());
        }
      }
      double compound = Math.sqrt(first.left.origin().rows() * first.right.origin().rows());
      odds *= Math.max(most, Math.min(product, compound));
    }
    return odds;
  }
}
