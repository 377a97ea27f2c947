package dev.skep.tables.shadow;

import dev.skep.exec.storage.Locations;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a stand-in reads where it has not written, kept in its properties. A partition of its own
 * always comes first, so writing one needs no change here.
 *
 * @param place the folder that the script takes the table to lie in
 * @param base the production table whose partitions show through, and whose write ids count
 * @param borrowed by partition name, the folder to read instead, or {@link #DROPPED}. The name
 *     {@link #WHOLE} stands for a table without partitions, or for where new partitions are found.
 * @param cascaded whether the base's partitions have been given the stand-in's columns
 */
record Inheritance(
    String place, @Nullable TableName base, SortedMap<String, String> borrowed, boolean cascaded) {
  static final String WHOLE = "";
  static final String DROPPED = "";

  private static final String PREFIX = "skep.shadow.";
  private static final String PLACE = PREFIX + "place";
  private static final String BASE = PREFIX + "base";
  private static final String BORROWED = PREFIX + "borrowed";
  private static final String CASCADED = PREFIX + "cascaded";

  static Inheritance at(String place) {
    return new Inheritance(place, null, new TreeMap<>(), false);
  }

  static Inheritance of(Table table) {
    Map<String, String> properties = table.properties();
    SortedMap<String, String> borrowed = new TreeMap<>();
    // Escaping leaves neither separator in a name or a folder.
    for (String entry : properties.getOrDefault(BORROWED, "").split("\\*", -1)) {
      int mark = entry.indexOf('?');
      if (mark >= 0) {
        borrowed.put(entry.substring(0, mark), PartitionNames.unescape(entry.substring(mark + 1)));
      }
    }
    String[] base = properties.getOrDefault(BASE, "").split("\\.", 2);
    return new Inheritance(
        properties.getOrDefault(PLACE, ""),
        base.length == 2 ? new TableName(base[0], base[1]) : null,
        borrowed,
        properties.containsKey(CASCADED));
  }

  /** Takes the place of whatever the table's properties said. */
  Table storeIn(Table table) {
    Map<String, String> properties = withoutAny(table.properties());
    if (!place.isEmpty()) {
      properties.put(PLACE, place);
    }
    if (base != null) {
      properties.put(BASE, base.toString());
    }
    if (!borrowed.isEmpty()) {
      StringJoiner entries = new StringJoiner("*");
      borrowed.forEach((name, folder) -> entries.add(name + "?" + PartitionNames.escape(folder)));
      properties.put(BORROWED, entries.toString());
    }
    if (cascaded) {
      properties.put(CASCADED, "true");
    }
    return table.withProperties(properties);
  }

  static Map<String, String> withoutAny(Map<String, String> properties) {
    Map<String, String> rest = new TreeMap<>(properties);
    rest.keySet().removeAll(List.of(PLACE, BASE, BORROWED, CASCADED));
    return rest;
  }

  /** The table once all its rows are its own. */
  static Table ended(Table table) {
    return at(of(table).place).storeIn(table);
  }

  /** The values in a partition's name. */
  static List<String> values(String name) {
    return Stream.of(name.split("/"))
        .map(pair -> PartitionNames.unescape(pair.substring(pair.indexOf('=') + 1)))
        .toList();
  }

  boolean isNone() {
    return base == null && borrowed.isEmpty();
  }

  Optional<String> whole() {
    return Optional.ofNullable(borrowed.get(WHOLE));
  }

  Inheritance with(Map<String, String> folders) {
    SortedMap<String, String> more = new TreeMap<>(borrowed);
    more.putAll(folders);
    return new Inheritance(place, base, more, cascaded);
  }

  /** Stands for another folder, and reads it. */
  Inheritance movedTo(String folder) {
    return new Inheritance(folder, base, borrowed, cascaded).with(Map.of(WHOLE, folder));
  }

  /** For a table whose folder would have moved with it, and left its place to the next one. */
  Inheritance displaced() {
    return new Inheritance("", base, borrowed, cascaded);
  }

  boolean hasLeft(String folder) {
    return place.isEmpty() && whole().filter(old -> Locations.isWithin(folder, old)).isPresent();
  }

  Inheritance afterCascade() {
    return new Inheritance(place, base, borrowed, true);
  }
}
