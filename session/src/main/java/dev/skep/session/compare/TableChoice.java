package dev.skep.session.compare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SourceText;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.show.SqlText;
import dev.skep.semantic.parser.Parser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One side of a comparison.
 *
 * @param label what the report calls it
 * @param name the table's or view's name in its parts, of which a third names a branch or tag
 * @param own the values that choose this side's partitions alone
 * @param shared any of these chooses a partition on both sides; none for all partitions
 */
public record TableChoice(
    String label, List<String> name, Map<String, String> own, List<Map<String, String>> shared) {

  /** Reads {@code db.t}, {@code db.t/day=1/hour=2} or {@code db.t PARTITION (day = 1)}. */
  public static TableChoice parse(String text, List<String> sharedPartitions) {
    boolean slashed = text.matches("(?s)[^(/]*/.*");
    String table = slashed ? text.substring(0, text.indexOf('/')) : text;
    AstNode named = Parser.parse(SourceText.of("--compare", "SHOW PARTITIONS " + table));
    Map<String, String> own = new LinkedHashMap<>();
    for (AstNode clause : named.from(1)) {
      if (!clause.is(AstKind.TOK_PARTSPEC)) {
        throw ErrorCode.INVALID_STATEMENT.at(clause.position(), "expected a table or a partition");
      }
      clause.children().forEach(pair -> own.put(pair.child(0).name(), constant(pair)));
    }
    if (slashed) {
      own.putAll(values(text.substring(table.length() + 1)));
    }
    return new TableChoice(
        text,
        List.of(String.join(".", named.child(0).names()).split("\\.")),
        own,
        sharedPartitions.stream().map(TableChoice::values).toList());
  }

  private static String constant(AstNode pair) {
    if (pair.size() < 2 || pair.last().size() > 0) {
      throw ErrorCode.INVALID_STATEMENT.at(pair.position(), "expected a string or a number");
    }
    return pair.last().stringValue();
  }

  /** Reads a partition's name, as SHOW PARTITIONS prints it. */
  static Map<String, String> values(String partition) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String pair : partition.split("/", -1)) {
      int equals = pair.indexOf('=');
      if (equals <= 0) {
        throw ErrorCode.INVALID_STATEMENT.raise(
            "'" + partition + "' is no partition's name, such as day=2024-03-01/hour=7");
      }
      values.put(
          pair.substring(0, equals).strip().toLowerCase(Locale.ROOT),
          PartitionNames.unescape(pair.substring(equals + 1)));
    }
    return values;
  }

  TableName tableName(String currentDatabase) {
    return name.size() == 1
        ? new TableName(currentDatabase, name.get(0))
        : new TableName(name.get(0), name.get(1));
  }

  String sql() {
    return name.stream().map(SqlText::name).collect(Collectors.joining("."));
  }

  /** Any of these chooses a partition; one without values chooses all. */
  List<Map<String, String>> partitions() {
    if (shared.isEmpty()) {
      return List.of(own);
    }
    List<Map<String, String>> chosen = new ArrayList<>();
    for (Map<String, String> each : shared) {
      Map<String, String> both = new LinkedHashMap<>(own);
      for (Map.Entry<String, String> value : each.entrySet()) {
        if (both.put(value.getKey(), value.getValue()) != null) {
          throw ErrorCode.INVALID_STATEMENT.raise(
              value.getKey() + " is chosen both by --partition and in " + label);
        }
      }
      chosen.add(both);
    }
    return chosen;
  }
}
