package dev.skep.exec.error;

import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelt one was probably meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /** Returns "; did you mean 'x'?", or nothing when no candidate is close. */
  public static String didYouMean(String name, Iterable<String> candidates) {
    return closest(name, candidates, Math.max(1, name.length() / 3))
        .map(best -> "; did you mean '" + best + "'?")
        .orElse("");
  }

  /** The first of the nearest candidates, in any case, if it is at most so many edits away. */
  public static Optional<String> closest(String name, Iterable<String> candidates, int edits) {
    String wanted = name.toLowerCase(Locale.ROOT);
    String best = null;
    int bestDistance = edits + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - wanted.length()) < bestDistance) {
        int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
        if (distance < bestDistance) {
          best = candidate;
          bestDistance = distance;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** Edit distance in which swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
