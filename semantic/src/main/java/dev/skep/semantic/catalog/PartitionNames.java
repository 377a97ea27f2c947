package dev.skep.semantic.catalog;

import dev.skep.exec.storage.Locations;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A partition's name, "key=value/key=value", which is also its path below the table. */
public final class PartitionNames {
  private static final String ESCAPED = "\"#%'*/:=?\\\u007f{[]^";

  private PartitionNames() {}

  /** The name for the values of all partition columns, or of the leading ones. */
  public static String of(Table table, List<String> values) {
    StringJoiner name = new StringJoiner("/");
    for (int i = 0; i < values.size(); i++) {
      name.add(escape(table.partitionColumns().get(i).name()) + "=" + escape(values.get(i)));
    }
    return name.toString();
  }

  /** A new partition in the table's present format, at its usual place. */
  public static Partition newPartition(Table table, List<String> values) {
    Storage storage = table.storage();
    String location =
        table.kind() == Table.Kind.VIEW
            ? ""
            : Locations.child(storage.location(), of(table, values));
    return new Partition(values, storage.withLocation(location), Map.of());
  }

  /** Percent-encodes the characters that Hive does. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || ESCAPED.indexOf(c) >= 0) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  public static String unescape(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '%'
          && i + 2 < text.length()
          && HexFormat.isHexDigit(text.charAt(i + 1))
          && HexFormat.isHexDigit(text.charAt(i + 2))) {
        plain.append((char) HexFormat.fromHexDigits(text, i + 1, i + 3));
        i += 2;
      } else {
        plain.append(text.charAt(i));
      }
    }
    return plain.toString();
  }
}
