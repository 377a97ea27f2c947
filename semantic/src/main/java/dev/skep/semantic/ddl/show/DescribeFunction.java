package dev.skep.semantic.ddl.show;

import dev.skep.exec.function.FunctionDefinition;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.ddl.clause.Commands;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** DESCRIBE FUNCTION [EXTENDED]. */
public final class DescribeFunction implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    String name = statement.child(0).stringValue().toLowerCase(Locale.ROOT);
    boolean extended = statement.has(AstKind.KW_EXTENDED);
    List<String> lines =
        Optional.ofNullable(context.macros().get(name))
            .map(
                macro ->
                    List.of(name + macro.parameters() + " - a macro for " + macro.body().source()))
            .or(
                () ->
                    stored(name, context)
                        .map(function -> List.of(name + " - the class " + function.className())))
            .or(
                () ->
                    context
                        .functions()
                        .find(name)
                        .map(function -> describe(name, function, extended)))
            .orElse(List.of("Function '" + name + "' does not exist."));
    return Commands.listing("DESCFUNCTION", List.of(), "tab_name", lines::stream);
  }

  private static Optional<StoredFunction> stored(String name, AnalysisContext context) {
    int dot = name.indexOf('.');
    return context
        .catalog()
        .findFunction(
            dot < 0 ? context.currentDatabase() : name.substring(0, dot), name.substring(dot + 1));
  }

  private static List<String> describe(String name, FunctionDefinition function, boolean extended) {
    List<String> lines = new ArrayList<>();
    lines.add(
        function.doc().isEmpty()
            ? "There is no documentation for function '" + name + "'"
            : (function.doc().startsWith(name + "(") ? "" : name + " - ") + function.doc());
    Set<String> synonyms = new TreeSet<>(function.synonyms());
    synonyms.add(function.name());
    synonyms.remove(name);
    if (extended && !synonyms.isEmpty()) {
      lines.add("Synonyms: " + String.join(", ", synonyms));
    }
    if (extended && !function.example().isEmpty()) {
      lines.addAll(List.of("Example:", "  " + function.example()));
    }
    return lines;
  }
}
