package dev.skep.compiler.optimizer.join;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cheap join tree, bushy or not. While there are many parts, the most promising two become
 * one; the rest are ordered by dynamic programming. A cross join is the last resort.
 */
final class JoinSearch {
  private static final int MOST_PARTS_SEARCHED_WHOLLY = 10;

  /** Each of these is misled by some queries, so both are tried. */
  private enum Greed {
    SMALLEST_RESULT,
    MOST_ROWS_DROPPED
  }

  private final JoinGraph graph;
  private final Greed greed;
  private final List<JoinTree> parts;

  /** Each round looks at all pairs, of which only those with the newest part are new. */
  private final Map<List<Long>, Double> pairRows = new HashMap<>();

  private JoinSearch(JoinGraph graph, Greed greed) {
    this.graph = graph;
    this.greed = greed;
    this.parts = new ArrayList<>(graph.leaves());
  }

  static JoinTree best(JoinGraph graph) {
    JoinTree first = new JoinSearch(graph, Greed.SMALLEST_RESULT).run();
    if (graph.leaves().size() <= MOST_PARTS_SEARCHED_WHOLLY) {
      return first;
    }
    JoinTree second = new JoinSearch(graph, Greed.MOST_ROWS_DROPPED).run();
    return second.cost() < first.cost() ? second : first;
  }

  private JoinTree run() {
    while (parts.size() > 1) {
      JoinTree found = bestPair(graph::connected);
      if (found == null) {
        found = bestPair((a, b) -> !graph.isAttachment(a) && !graph.isAttachment(b));
      } else if (parts.size() <= MOST_PARTS_SEARCHED_WHOLLY) {
        found = largestConnectedSet();
      }
      long joined = Objects.requireNonNull(found).inputs();
      parts.removeIf(part -> (part.inputs() & joined) != 0);
      parts.add(found);
    }
    return parts.get(0);
  }

  private @Nullable JoinTree bestPair(BiPredicate<JoinTree, JoinTree> allowed) {
    JoinTree best = null;
    double lowestScore = Double.POSITIVE_INFINITY;
    for (int i = 0; i < parts.size(); i++) {
      for (JoinTree other : parts.subList(i + 1, parts.size())) {
        if (allowed.test(parts.get(i), other)) {
          JoinTree part = parts.get(i);
          double rows =
              pairRows.computeIfAbsent(
                  List.of(part.inputs(), other.inputs()), pair -> graph.rows(part, other));
          double score =
              greed == Greed.SMALLEST_RESULT
                  ? rows
                  : rows - Math.max(parts.get(i).rows(), other.rows());
          if (score < lowestScore) {
            lowestScore = score;
            best = graph.join(parts.get(i), other, rows);
          }
        }
      }
    }
    return best;
  }

  /** The cheapest tree for the most parts that can be joined without a cross join. */
  private @Nullable JoinTree largestConnectedSet() {
    @Nullable JoinTree[] best = new JoinTree[1 << parts.size()];
    int largest = 1;
    for (int set = 1; set < best.length; set++) {
      best[set] =
          Integer.bitCount(set) == 1
              ? parts.get(Integer.numberOfTrailingZeros(set))
              : cheapestSplit(set, best);
      if (best[set] != null && Integer.bitCount(set) > Integer.bitCount(largest)) {
        largest = set;
      }
    }
    return best[largest];
  }

  private @Nullable JoinTree cheapestSplit(int set, @Nullable JoinTree[] best) {
    JoinTree cheapest = null;
    int rest = set & (set - 1);
    for (int some = rest; some != 0; some = (some - 1) & rest) {
      JoinTree left = best[set ^ some];
      JoinTree right = best[some];
      if (left == null
          || right == null
          || (cheapest != null && left.cost() + right.cost() + cheapest.rows() >= cheapest.cost())
          || !graph.connected(left, right)) {
        continue;
      }
      double rows = cheapest == null ? graph.rows(left, right) : cheapest.rows();
      JoinTree candidate = graph.join(left, right, rows);
      if (cheapest == null || candidate.cost() < cheapest.cost()) {
        cheapest = candidate;
      }
    }
    return cheapest;
  }
}
