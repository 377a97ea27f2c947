package dev.skep.semantic.ddl.show;

import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.TableColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Rows of three cells, padded as Hive's DESCRIBE pads them. A cell that Hive leaves out is a space.
 * For a server's clients it is NULL, and lists such as that of the columns are not padded.
 */
final class PaddedRows {
  static final List<String> COLUMN_NAMES = List.of("col_name", "data_type", "comment");

  private static final int WIDTH = 20;

  private final List<List<String>> rows = new ArrayList<>();
  private final boolean served;

  PaddedRows(Settings settings) {
    served = isServed(settings);
  }

  /** Whether the rows go to a client of the server, for which Hive lays them out differently. */
  static boolean isServed(Settings settings) {
    return Permissions.areImposedOn(settings);
  }

  /** A row of a list. */
  static List<String> entry(boolean served, String... cells) {
    return Stream.of(cells).map(cell -> served ? escapeAsJava(cell) : pad(cell)).toList();
  }

  static String pad(String text) {
    return text + " ".repeat(Math.max(0, WIDTH - text.length()));
  }

  /** The text with the escapes of a string literal, for quotes and what does not print. */
  static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int special = "\\'\n\t\r".indexOf(c);
      if (special >= 0) {
        escaped.append('\\').append("\\'ntr".charAt(special));
      } else if (c < ' ') {
        escaped.append("\\u%04x".formatted((int) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  List<List<String>> rows() {
    return rows;
  }

  void raw(String... cells) {
    List<String> row = new ArrayList<>(List.of(cells));
    row.addAll(Collections.nCopies(COLUMN_NAMES.size() - cells.length, served ? null : " "));
    rows.add(row);
  }

  void padded(String... cells) {
    raw(Stream.of(cells).map(PaddedRows::pad).toArray(String[]::new));
  }

  void listed(String... cells) {
    raw(entry(served, cells).toArray(String[]::new));
  }

  void listHeader(String... names) {
    String[] cells = entry(served, names).toArray(String[]::new);
    cells[0] = "# " + cells[0];
    raw(cells);
  }

  void heading(String title) {
    raw("");
    raw("# " + title);
  }

  void columnHeader() {
    listHeader("col_name", "data_type", "comment");
  }

  /** Each further line of a comment gets a row of its own. */
  void columns(List<TableColumn> columns) {
    for (TableColumn column : columns) {
      String type = column.declaredType().toString();
      if (served) {
        listed(column.name(), type, Objects.requireNonNullElse(column.comment(), ""));
        continue;
      }
      List<String> lines =
          List.of(
              Objects.requireNonNullElse(column.comment(), "")
                  .replace('\t', ' ')
                  .split("\r?\n", -1));
      padded(column.name(), type, lines.get(0));
      for (String line : lines.subList(1, lines.size())) {
        padded(" ".repeat(column.name().length()), " ".repeat(type.length()), line);
      }
    }
  }

  void properties(String title, Map<String, String> properties) {
    if (!properties.isEmpty()) {
      raw(title + ":");
      new TreeMap<>(properties)
          .forEach(
              (key, value) ->
                  raw(
                      "",
                      pad(key),
                      pad(served ? escapeAsJava(value) : escape(value).replace("\\'", "'"))));
    }
  }

  private static String escapeAsJava(String text) {
    return escape(text).replace("\\'", "'").replace("\"", "\\\"");
  }
}
