package dev.skep.compiler.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a statement reads and writes. */
public final class EntityText {
  private EntityText() {}

  /** For a statement that runs no job. */
  public static List<String> command(AnalyzedStatement statement) {
    List<String> lines = new ArrayList<>(List.of(statement.operation()));
    statement.inputs().forEach(entity -> lines.add("  reads " + describe(entity)));
    statement.outputs().forEach(entity -> lines.add("  writes " + describe(entity)));
    return lines;
  }

  /** The JSON of Hive's EXPLAIN DEPENDENCY. */
  public static String dependencies(List<Entity> inputs) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode tables = json.putArray("input_tables");
    ArrayNode partitions = json.putArray("input_partitions");
    for (Entity input : inputs) {
      Table table = input.table();
      if (table == null) {
        continue;
      }
      String name = table.name().database() + "@" + table.name().table();
      if (input.kind() == Entity.Kind.PARTITION) {
        String values = input.name().substring(input.name().indexOf('/') + 1);
        partitions.addObject().put("partitionName", name + "@" + values);
      } else {
        tables.addObject().put("tablename", name).put("tabletype", table.typeName());
      }
    }
    return json.toString();
  }

  private static String describe(Entity entity) {
    return entity.kind().name().toLowerCase(Locale.ROOT) + " " + entity.name();
  }
}
