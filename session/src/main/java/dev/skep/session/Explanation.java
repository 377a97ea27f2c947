package dev.skep.session;

import dev.skep.compiler.explain.ColumnNumbers;
import dev.skep.compiler.explain.EntityText;
import dev.skep.compiler.explain.ExplainJson;
import dev.skep.compiler.explain.JobText;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.hooks.Analysis;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What EXPLAIN prints. VECTORIZATION and its levels of detail add nothing to the plain form. */
final class Explanation {

  private Explanation() {}

  /**
   * @param query null if the explained statement is a command
   */
  static List<List<String>> rows(
      AnalyzedStatement.Explain explain, Analysis analysis, @Nullable OptimizedQuery query) {
    Set<String> options = explain.options();
    List<String> lines;
    if (options.contains("FORMATTED") && !options.contains("DEPENDENCY")) {
      lines = List.of(json(explain, query).toString());
    } else if (options.contains("AST")) {
      lines = ("ABSTRACT SYNTAX TREE:\n\n" + explain.tree().dump()).lines().toList();
    } else if (options.contains("DEPENDENCY")) {
      lines = List.of(EntityText.dependencies(analysis.inputs()));
    } else if (query == null) {
      lines = EntityText.command(explain.statement());
    } else {
      lines = ColumnNumbers.renumber(describe(query, options));
    }
    return lines.stream().map(List::of).toList();
  }

  private static ExplainJson json(
      AnalyzedStatement.Explain explain, @Nullable OptimizedQuery query) {
    Set<String> options = explain.options();
    ExplainJson json = new ExplainJson(explain.statement());
    boolean logical = options.contains("LOGICAL") || options.contains("CBO");
    if (query != null && (logical || options.contains("EXTENDED"))) {
      json.logicalPlan(query.describe());
    }
    if (options.contains("AST")) {
      json.syntaxTree(explain.tree());
    } else if (!logical) {
      json.jobs(query == null ? List.of() : jobs(query, options), options.contains("CODEGEN"));
    }
    return json;
  }

  private static List<JobSummary> jobs(OptimizedQuery query, Set<String> options) {
    return options.contains("ANALYZE") ? query.profile() : query.plannedJobs();
  }

  private static List<String> describe(OptimizedQuery query, Set<String> options) {
    if (options.contains("LOGICAL") || options.contains("CBO")) {
      return query.describe();
    }
    List<String> lines = new ArrayList<>();
    if (options.contains("EXTENDED")) {
      lines.addAll(query.describe());
      lines.add("");
    }
    lines.addAll(JobText.lines(jobs(query, options), options.contains("CODEGEN")));
    return lines;
  }
}
