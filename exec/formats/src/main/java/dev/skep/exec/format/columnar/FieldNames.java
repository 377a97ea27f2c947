package dev.skep.exec.format.columnar;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds a file's fields by name, in any letter case; an exact match comes first. */
public final class FieldNames {
  private final Map<String, Integer> positions = new HashMap<>();

  public FieldNames(List<String> names) {
    for (int i = 0; i < names.size(); i++) {
      positions.putIfAbsent(names.get(i), i);
    }
    for (int i = 0; i < names.size(); i++) {
      positions.putIfAbsent(names.get(i).toLowerCase(Locale.ROOT), i);
    }
  }

  /** -1 if there is no such field. */
  public int indexOf(String name) {
    return positions.getOrDefault(name, positions.getOrDefault(name.toLowerCase(Locale.ROOT), -1));
  }
}
