package dev.skep.semantic.ddl.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Distribute;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.SortKey;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * CLUSTERED ON, DISTRIBUTED ON and SORTED ON, which order a materialized view's rows as CLUSTER BY,
 * DISTRIBUTE BY and SORT BY would. Hive keeps the names in two properties, as JSON lists.
 */
final class RowOrganization {
  private static final String DISTRIBUTED = "materializedview.distribute.columns";
  private static final String SORTED = "materializedview.sort.columns";

  private RowOrganization() {}

  /** The properties for the clauses of a CREATE. */
  static Map<String, String> declaredIn(AstNode statement, List<TableColumn> data) {
    Map<String, String> properties = new TreeMap<>();
    for (AstNode clause : statement.children()) {
      List<String> keys =
          switch (clause.kind()) {
            case TOK_VIEWCLUSTERCOLS -> List.of(DISTRIBUTED, SORTED);
            case TOK_VIEWDISTRIBUTECOLS -> List.of(DISTRIBUTED);
            case TOK_VIEWSORTCOLS -> List.of(SORTED);
            default -> List.of();
          };
      for (String key : keys) {
        ArrayNode names = JsonNodeFactory.instance.arrayNode();
        DdlClauses.columnNames(clause.child(0), data).forEach(names::add);
        if (properties.put(key, names.toString()) != null) {
          throw ErrorCode.INVALID_STATEMENT.at(
              clause.position(), "CLUSTERED ON stands for both DISTRIBUTED ON and SORTED ON");
        }
      }
    }
    return properties;
  }

  /** Arranges the rows of a sink that has the table's columns. */
  static Sink apply(Table table, Sink sink) {
    Operator rows = sink.input();
    List<Column> distributed = columns(table, DISTRIBUTED, sink);
    if (!distributed.isEmpty()) {
      rows = new Distribute(distributed, rows);
    }
    List<Column> sorted = columns(table, SORTED, sink);
    if (!sorted.isEmpty()) {
      rows = new Sort(sorted.stream().map(SortKey::ascending).toList(), false, rows);
    }
    return sink.withInput(rows);
  }

  private static List<Column> columns(Table table, String key, Sink sink) {
    String json = table.properties().get(key);
    if (json == null) {
      return List.of();
    }
    List<String> all = sink.target().columnNames();
    try {
      List<String> names = Arrays.asList(new ObjectMapper().readValue(json, String[].class));
      if (all.containsAll(names)) {
        return names.stream().map(name -> sink.columns().get(all.indexOf(name))).toList();
      }
    } catch (JsonProcessingException e) {
      // Refused below, like a list of other names.
    }
    throw ErrorCode.INVALID_SETTING.raise(json, key, "it is no list of columns of " + table.name());
  }
}
