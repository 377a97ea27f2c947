package dev.skep.semantic.ddl.show;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** SHOW FUNCTIONS: the built-in and temporary ones, macros, and those of every database. */
public final class ShowFunctions implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Set<String> names = new TreeSet<>(context.functions().names());
    names.addAll(context.macros().keySet());
    for (String database : context.catalog().databaseNames()) {
      context.catalog().functionNames(database).forEach(name -> names.add(database + "." + name));
    }
    return Commands.listing(
        "SHOWFUNCTIONS",
        List.of(),
        "tab_name",
        () -> names.stream().filter(ShowFilter.of(statement).like()));
  }
}
