package dev.skep.hooks.builtin;

import dev.skep.hooks.Analysis;
import dev.skep.hooks.SemanticAnalyzerHook;
import dev.skep.hooks.StatementContext;
import dev.skep.hooks.Syntax;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.View;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lets queries see only the rows of a table that meet the condition in {@code
 * skep.row.filter.DB.TABLE}. Where it cannot be sure to filter, it refuses the statement.
 */
public final class RowFilter implements SemanticAnalyzerHook {
  private static final String PREFIX = BuiltInHookSettings.ROW_FILTER.key().replace("DB.TABLE", "");

  private final Map<String, String> conditions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  @Override
  public AstNode preAnalyze(StatementContext context, AstNode ast) {
    context
        .settings()
        .values()
        .forEach(
            (key, condition) -> {
              if (key.startsWith(PREFIX) && !condition.isBlank()) {
                conditions.put(key.substring(PREFIX.length()), condition);
              }
            });
    refuseHiddenNames(ast, context.database());
    return Syntax.replaceAll(
        ast,
        AstKind.TOK_TABREF,
        reference -> {
          String condition =
              conditions.get(Syntax.tableName(reference, context.database()).toString());
          return condition == null
              ? reference
              : Syntax.filtered(reference, Syntax.parseExpression(condition));
        });
  }

  /** A view's text is bound without hooks. The inputs hold the views within views too. */
  @Override
  public void postAnalyze(StatementContext context, Analysis analysis) {
    for (Entity input : analysis.inputs()) {
      refuseCopies(input, analysis, context);
      View view = input.table() == null ? null : input.table().view();
      if (view == null || !analysis.isQuery()) {
        continue;
      }
      for (AstNode reference :
          Syntax.findAll(Syntax.parseStatement(view.text()), AstKind.TOK_TABREF)) {
        TableName table = Syntax.tableName(reference, view.database());
        if (conditions.containsKey(table.toString())) {
          throw new SecurityException(
              "the view " + input.name() + " would read " + table + " without its row filter");
        }
      }
    }
  }

  /** An export and a materialized view hold all rows of their tables. */
  private void refuseCopies(Entity input, Analysis analysis, StatementContext context) {
    Table table = input.table();
    if (table == null) {
      return;
    }
    boolean copies =
        Set.of("EXPORT", "CREATE_MATERIALIZED_VIEW", "ALTER_MATERIALIZED_VIEW_REBUILD")
            .contains(analysis.operation());
    if (copies && conditions.containsKey(table.name().toString())) {
      throw new SecurityException(
          analysis.operation() + " would read " + table.name() + " without its row filter");
    }
    if (conditions.isEmpty() || !(copies || analysis.isQuery())) {
      return;
    }
    Set<TableName> sources = new LinkedHashSet<>();
    addSources(table, sources, context);
    for (TableName source : sources) {
      if (conditions.containsKey(source.toString())) {
        throw new SecurityException(
            "the materialized view "
                + table.name()
                + " holds rows of "
                + source
                + " without its row filter");
      }
    }
  }

  /** A materialized view may be built from others. */
  private static void addSources(Table table, Set<TableName> found, StatementContext context) {
    Materialization view = table.materialization();
    for (TableName source : view == null ? List.<TableName>of() : view.sources()) {
      if (found.add(source)) {
        context.findTable(source).ifPresent(inner -> addSources(inner, found, context));
      }
    }
  }

  private void refuseHiddenNames(AstNode ast, String database) {
    for (AstNode with : Syntax.findAll(ast, AstKind.TOK_CTE)) {
      for (AstNode query : with.children()) {
        if (conditions.containsKey(database + "." + query.child(1).name())) {
          throw new SecurityException(
              "the WITH query " + query.child(1).name() + " has the name of a filtered table");
        }
      }
    }
  }
}
