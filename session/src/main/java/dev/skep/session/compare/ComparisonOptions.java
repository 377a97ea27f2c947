package dev.skep.session.compare;

import java.util.List;
import java.util.Locale;

/**
 * What the user says about rows.
 *
 * @param key the columns that tell which two rows belong together; none if rows count as a whole
 * @param ignored columns that do not count, and that one table may lack
 */
public record ComparisonOptions(List<String> key, List<String> ignored, Tolerance tolerance) {
  public ComparisonOptions {
    key = key.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().toList();
    ignored = ignored.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().toList();
  }
}
