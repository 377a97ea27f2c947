package dev.skep.tables.shadow;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.tables.layout.LayoutOverlay;
import dev.skep.tables.layout.TableLayout;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One session's shadow database. */
public final class Shadow implements LayoutOverlay {
  private final String database;

  /** The folders that its tables stand for, which spares each statement a look at all of them. */
  private final Map<String, String> places = new ConcurrentHashMap<>();

  public Shadow(String database) {
    this.database = database.strip().toLowerCase(Locale.ROOT);
    if (!this.database.matches("\\w+") || this.database.equals(Database.DEFAULT)) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "'%s' cannot be a shadow database; give a new name of letters, digits and underscores"
              .formatted(database));
    }
  }

  /**
   * Analyzes a statement so that it changes nothing outside the shadow database. Executing the
   * result may throw a {@link Preparation}.
   *
   * @param contexts gives the session's context over a catalog
   */
  public AnalyzedStatement analyze(
      AstNode tree, Catalog catalog, Function<Catalog, AnalysisContext> contexts) {
    ShadowCatalog view = new ShadowCatalog(catalog, ShadowRegistry.read(catalog, database));
    AnalysisContext context = contexts.apply(view);
    ShadowFolders folders = new ShadowFolders(view, context.settings(), places);
    try {
      return new ShadowAnalyzer(folders, context).analyze(tree);
    } catch (Preparation needed) {
      // Analyzing changes nothing, so this has to wait until the statement is executed.
      return Commands.local(
          Preparations.OPERATION,
          effects -> {
            throw needed;
          });
    }
  }

  @Override
  public UnaryOperator<TableLayout> forStatement(Catalog catalog, Settings settings) {
    ShadowCatalog view = new ShadowCatalog(catalog, ShadowRegistry.read(catalog, database));
    ShadowFolders folders = new ShadowFolders(view, settings, places);
    return layout -> new ShadowLayout(layout, folders);
  }

  /** All that runs in this database have left, by the names that their scripts used. */
  public List<ShadowResult> results(Catalog catalog, Settings settings) {
    catalog.database(database, null);
    ShadowCatalog view = new ShadowCatalog(catalog, ShadowRegistry.read(catalog, database));
    return new ShadowResults(new ShadowFolders(view, settings, places)).all();
  }
}
