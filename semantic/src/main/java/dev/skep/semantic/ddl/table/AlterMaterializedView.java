package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SourceText;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.storage.EffectiveStorage;
import java.util.List;

/** REBUILD, which always computes all rows again, and ENABLE or DISABLE REWRITE. */
public final class AlterMaterializedView implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    AstNode name = statement.child(0);
    Table view = context.table(name);
    Materialization materialization = view.materialization();
    if (materialization == null) {
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(), view.name() + " is not a materialized view");
    } else if (statement.is(AstKind.TOK_ALTER_MATERIALIZED_VIEW_REBUILD)) {
      return rebuild(view, materialization.query(), context);
    }
    boolean enable = statement.has(AstKind.TOK_REWRITE_ENABLED);
    if (enable) {
      bind(view, materialization.query(), context)
          .obstacleToRewriting()
          .ifPresent(
              reason -> {
                throw ErrorCode.INVALID_STATEMENT.at(
                    name.position(), "rewriting cannot be enabled, because " + reason);
              });
    }
    Table changed = view.withMaterialization(materialization.withRewriteEnabled(enable));
    return Commands.altering(
        "ALTER_MATERIALIZED_VIEW_REWRITE",
        view,
        effects -> effects.change(new CatalogChange.PutTable(changed)));
  }

  /** The view is an input too, so that two rebuilds take turns and the later one's rows stay. */
  private static AnalyzedStatement rebuild(Table view, View query, AnalysisContext context) {
    Table table = EffectiveStorage.toWrite(view, context.settings());
    return bind(view, query, context)
        .into(
            "ALTER_MATERIALIZED_VIEW_REBUILD",
            new Target.IntoTable(
                table, view, Target.Mode.OVERWRITE, List.of(), ScanFilter.EVERY_ROW),
            query.queryColumns(),
            List.of(Entity.of(view)));
  }

  private static MaterializedQuery bind(Table view, View query, AnalysisContext context) {
    AstNode text = Parser.parse(SourceText.of("materialized view " + view.name(), query.text()));
    return MaterializedQuery.bind(text, context.inDatabase(query.database()));
  }
}
