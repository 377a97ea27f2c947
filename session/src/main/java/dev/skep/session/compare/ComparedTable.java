package dev.skep.session.compare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.show.SqlText;
import dev.skep.session.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One side, as the session finds it.
 *
 * @param columns by name, in the table's order
 */
record ComparedTable(TableChoice choice, Table table, Map<String, DataType> columns) {
  static ComparedTable find(TableChoice choice, SessionQueries queries) {
    Session session = queries.session();
    Table table = session.catalog().table(choice.tableName(session.currentDatabase()), null);
    Map<String, DataType> columns = new LinkedHashMap<>();
    for (Field field : queries.run("SELECT * FROM " + choice.sql() + " t LIMIT 0", row -> {})) {
      columns.put(field.name().replaceFirst("^t\\.", ""), field.type());
    }
    return new ComparedTable(choice, table, columns);
  }

  ComparedTable confinedTo(List<Map<String, String>> partitions) {
    return new ComparedTable(
        new TableChoice(choice.label(), choice.name(), choice.own(), partitions), table, columns);
  }

  /** With those whose own values partition an Iceberg table. */
  List<String> partitionColumns() {
    return Stream.concat(
            table.partitionColumnNames().stream(),
            IcebergRecord.partitioning(table).stream()
                .filter(each -> each.equals(PartitionTransform.identity(each.column())))
                .map(PartitionTransform::column))
        .toList();
  }

  /** A column's value. The default partition counts as the NULL that was written to it. */
  String value(String column) {
    return table.partitionColumnNames().contains(column) && type(column).isCharacter()
        ? "nullif(%s, %s)".formatted(SqlText.name(column), SqlText.string(Partition.NULL_VALUE))
        : SqlText.name(column);
  }

  DataType type(String column) {
    DataType type = columns.get(column);
    if (type == null) {
      throw ErrorCode.UNKNOWN_COLUMN.raise(
          column, " in " + table.name() + Suggestions.didYouMean(column, columns.keySet()));
    }
    return type;
  }

  /** The FROM and WHERE clauses. */
  String rows() {
    List<String> alternatives = new ArrayList<>();
    for (Map<String, String> partition : choice.partitions()) {
      StringJoiner all = new StringJoiner(" AND ", "(", ")").setEmptyValue("true");
      partition.forEach((column, value) -> all.add(test(column, value)));
      alternatives.add(all.toString());
    }
    return " FROM " + choice.sql() + " WHERE (" + String.join(" OR ", alternatives) + ")";
  }

  /** Whether the catalog has one of the chosen partitions, be it empty. */
  boolean hasChosenPartition(Catalog catalog) {
    List<String> names = table.partitionColumnNames();
    List<Map<String, String>> chosen = choice.partitions();
    return chosen.contains(Map.<String, String>of())
        || catalog.partitionValues(table).stream()
            .map(
                values ->
                    IntStream.range(0, names.size())
                        .mapToObj(i -> Map.entry(names.get(i), values.get(i)))
                        .collect(Collectors.toSet()))
            .anyMatch(pairs -> chosen.stream().anyMatch(c -> pairs.containsAll(c.entrySet())));
  }

  private String test(String column, String value) {
    DataType type = type(column);
    return value.equals(Partition.NULL_VALUE)
        ? value(column) + " IS NULL"
        : "%s = CAST(%s AS %s)"
            .formatted(SqlText.name(column), SqlText.string(value), SqlText.type(type));
  }
}
