package dev.skep.compiler.statistics;

import java.util.List;

/** An equality between a column of each side of a join. */
public record KeyMatch(ColumnEstimate left, ColumnEstimate right) {
  /** How far a count of distinct values that was guessed from a range may be too high. */
  private static final double OVERCOUNT = 8;

  /**
   * One pair of rows in this many matches. Columns over one range draw on the same values, so the
   * smaller domain is the better count. Otherwise the fewer values are taken to be among the more.
   */
  public double odds() {
    double most = Math.max(left.distinct(), right.distinct());
    return Math.max(
        Math.min(left.domain(), right.domain()),
        left.range().resembles(right.range()) ? most / OVERCOUNT : most);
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
