package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlSettings;
import java.util.Locale;

/** DROP TABLE, DROP VIEW and DROP MATERIALIZED VIEW. */
public final class DropTable implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Noun named =
        switch (statement.kind()) {
          case TOK_DROPVIEW -> Noun.VIEW;
          case TOK_DROP_MATERIALIZED_VIEW -> Noun.MATERIALIZED_VIEW;
          default -> Noun.TABLE;
        };
    AstNode name = statement.child(0);
    if (context.catalog().findTable(context.tableName(name)).isEmpty()
        && DdlSettings.toleratesMissing(statement, context.settings())) {
      return Commands.nothing(named.operation);
    }
    Table table = context.table(name);
    if (named != Noun.of(table)) {
      if (statement.has(AstKind.TOK_IFEXISTS)) {
        return Commands.nothing(named.operation);
      }
      String words = Noun.of(table).name().replace('_', ' ');
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(),
          table.name() + " is a " + words.toLowerCase(Locale.ROOT) + "; use DROP " + words);
    }
    return Commands.altering(
        named.operation,
        table,
        effects -> effects.data(table).drop(statement.has(AstKind.KW_PURGE)));
  }

  private enum Noun {
    TABLE("DROPTABLE"),
    VIEW("DROPVIEW"),
    MATERIALIZED_VIEW("DROP_MATERIALIZED_VIEW");

    final String operation;

    Noun(String operation) {
      this.operation = operation;
    }

    static Noun of(Table table) {
      if (table.materialization() != null) {
        return MATERIALIZED_VIEW;
      }
      return table.kind() == Table.Kind.VIEW ? VIEW : TABLE;
    }
  }
}
