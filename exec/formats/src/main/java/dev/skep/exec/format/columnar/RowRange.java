package dev.skep.exec.format.columnar;

import java.util.ArrayList;
import java.util.List;

/** The rows from {@code first} up to {@code end}. */
public record RowRange(long first, long end) {
  /** Appends a range to an ascending list, joining it to the last if they touch. */
  public static void append(List<RowRange> ranges, long first, long end) {
    int last = ranges.size() - 1;
    if (last >= 0 && ranges.get(last).end == first) {
      ranges.set(last, new RowRange(ranges.get(last).first, end));
    } else if (first < end) {
      ranges.add(new RowRange(first, end));
    }
  }

  /** The rows that are in both of two ascending lists. */
  static List<RowRange> intersect(List<RowRange> left, List<RowRange> right) {
    List<RowRange> both = new ArrayList<>();
    for (int l = 0, r = 0; l < left.size() && r < right.size(); ) {
      RowRange a = left.get(l);
      RowRange b = right.get(r);
      long first = Math.max(a.first, b.first);
      long end = Math.min(a.end, b.end);
      if (first < end) {
        both.add(new RowRange(first, end));
      }
      if (a.end <= b.end) {
        l++;
      } else {
        r++;
      }
    }
    return both;
  }
}
