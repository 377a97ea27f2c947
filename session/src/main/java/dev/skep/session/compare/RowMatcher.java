package dev.skep.session.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Pairs sorted rows of A with rows of B that count as the same, and passes on those that are left.
 *
 * <p>Without a tolerance the partners are neighbours. With one, a row may fit several others, so a
 * run of rows whose magnitudes lie close together is matched as a bipartite graph. A run that
 * outgrows the window is matched in parts, which may miss a pair but never makes up one.
 */
final class RowMatcher {
  private static final int WINDOW_ROWS = 2048;
  private static final long WINDOW_BYTES = 16 << 20;

  private final Tolerance tolerance;
  private final double reach;
  private final Consumer<RowCopies> leftOver;
  private final List<RowCopies> window = new ArrayList<>();
  private long bytes;

  /** For each row of B, how many of its copies each row of A has taken. */
  private final Map<RowCopies, Map<RowCopies, Long>> taken = new HashMap<>();

  RowMatcher(Tolerance tolerance, double reach, Consumer<RowCopies> leftOver) {
    this.tolerance = tolerance;
    this.reach = reach;
    this.leftOver = leftOver;
  }

  void add(RowCopies row) {
    if (!window.isEmpty()) {
      RowCopies last = window.get(window.size() - 1);
      if (last.whole == row.whole && last.side == row.side) {
        last.unmatched++;
        return;
      } else if (last.outline != row.outline || !isInReach(last, row)) {
        finish();
      } else if (window.size() >= WINDOW_ROWS || bytes > WINDOW_BYTES) {
        makeRoom(row);
      }
    }
    window.add(row);
    bytes += row.sizeInBytes();
  }

  void finish() {
    if (window.size() > 1) {
      match();
    }
    window.forEach(leftOver);
    window.clear();
    bytes = 0;
  }

  private void makeRoom(RowCopies next) {
    match();
    bytes = window.stream().mapToLong(RowCopies::sizeInBytes).sum();
    int passed = 0;
    for (RowCopies row : window) {
      if (isInReach(row, next)
          && window.size() - passed <= WINDOW_ROWS / 2
          && (bytes <= WINDOW_BYTES / 2 || passed == window.size() - 1)) {
        break;
      }
      leftOver.accept(row);
      bytes -= row.sizeInBytes();
      passed++;
    }
    window.subList(0, passed).clear();
  }

  /** Leaves in the window only the rows with copies that have no partner. */
  private void match() {
    List<RowCopies> first = rowsOf(Side.A);
    List<RowCopies> second = rowsOf(Side.B);
    // With one number to a row, taking the lowest free partner is already the best choice.
    for (RowCopies a : first) {
      for (int i = 0; i < second.size() && a.unmatched > 0; i++) {
        RowCopies b = second.get(i);
        if (b.unmatched > 0 && fits(a, b)) {
          long copies = Math.min(a.unmatched, b.unmatched);
          a.unmatched -= copies;
          b.unmatched -= copies;
          take(a, b, copies);
        }
      }
    }
    Set<RowCopies> tried = new HashSet<>();
    for (RowCopies a : first) {
      while (a.unmatched > 0 && second.stream().anyMatch(b -> b.unmatched > 0)) {
        long copies = reassign(a, a.unmatched, second, tried);
        if (copies == 0) {
          break;
        }
        a.unmatched -= copies;
        tried.clear();
      }
    }
    taken.clear();
    window.removeIf(row -> row.unmatched == 0);
  }

  /** Finds partners for some copies of a row by moving other rows on to others: Kuhn's method. */
  private long reassign(RowCopies a, long wanted, List<RowCopies> second, Set<RowCopies> tried) {
    if (!tried.add(a)) {
      return 0;
    }
    for (RowCopies b : second) {
      if (!isInReach(a, b) || tried.contains(b) || !fits(a, b)) {
        continue;
      }
      tried.add(b);
      long copies = Math.min(wanted, b.unmatched);
      b.unmatched -= copies;
      for (Map.Entry<RowCopies, Long> holder : taken.getOrDefault(b, Map.of()).entrySet()) {
        if (copies == 0 && holder.getValue() > 0) {
          copies = reassign(holder.getKey(), Math.min(wanted, holder.getValue()), second, tried);
          holder.setValue(holder.getValue() - copies);
        }
      }
      if (copies > 0) {
        take(a, b, copies);
        return copies;
      }
    }
    return 0;
  }

  private void take(RowCopies a, RowCopies b, long copies) {
    taken.computeIfAbsent(b, unused -> new LinkedHashMap<>()).merge(a, copies, Long::sum);
  }

  private boolean fits(RowCopies a, RowCopies b) {
    return a.whole == b.whole || (isInReach(a, b) && tolerance.accepts(a.values, b.values));
  }

  private boolean isInReach(RowCopies a, RowCopies b) {
    return Math.abs(a.magnitude - b.magnitude) <= reach;
  }

  private List<RowCopies> rowsOf(Side side) {
    return window.stream().filter(row -> row.side == side).toList();
  }
}
