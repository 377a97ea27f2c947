package dev.skep.semantic.analyzer;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.storage.EffectiveStorage;
import java.util.Map;

/**
 * The session as one statement sees it.
 *
 * @param macros the session's own map, by lower-case name, which CREATE and DROP MACRO change
 */
public record AnalysisContext(
    Catalog catalog,
    LayoutRules layouts,
    Settings settings,
    String currentDatabase,
    FunctionRegistry functions,
    Map<String, Macro> macros,
    Warnings warnings) {
  /** The full name for a TOK_TABNAME. As in Hive, `db.table` in one pair of backticks is split. */
  public TableName tableName(AstNode name) {
    if (name.size() == 2) {
      return new TableName(name.child(0).text(), name.child(1).text());
    }
    String text = name.child(0).text();
    int dot = text.indexOf('.');
    return new TableName(
        dot < 0 ? currentDatabase : text.substring(0, dot), text.substring(dot + 1));
  }

  /** The table or view that a TOK_TABNAME names. */
  public Table table(AstNode name) {
    return catalog.table(tableName(name), name.position());
  }

  /** The table with the columns that its SerDe or Spark gives it today. It must not be stored. */
  public Table shown(Table table) {
    return table.view() != null ? table : EffectiveStorage.toShow(table, settings, warnings);
  }

  /** The context in which a view's text is bound. */
  public AnalysisContext inDatabase(String database) {
    return new AnalysisContext(catalog, layouts, settings, database, functions, macros, warnings);
  }
}
