package dev.skep.semantic.analyzer;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.IcebergRecord;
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
    return tableName(name, currentDatabase);
  }

  public static TableName tableName(AstNode name, String currentDatabase) {
    if (name.size() > 2) {
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(), "this statement needs a table, not a branch, tag or metadata table");
    } else if (name.size() == 2) {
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

  /** The table of a name, whether or not a third part follows. */
  public Table wholeTable(AstNode name) {
    return table(name.size() > 2 ? name.withChildren(name.children().subList(0, 2)) : name);
  }

  /** The branch, tag or metadata table that a name's third part means; without one, the table. */
  public Table part(Table table, AstNode name) {
    try {
      return name.size() > 2
          ? layouts.version(table, new TableVersion.Suffix(name.last().text()))
          : table;
    } catch (SkepException e) {
      throw e.orAt(name.position());
    }
  }

  /** The table or branch that a statement writes to. */
  public Table target(AstNode name) {
    Table part = part(wholeTable(name), name);
    if (IcebergRecord.isReadOnly(part)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(), "a tag or a metadata table can only be read");
    }
    return part;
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
