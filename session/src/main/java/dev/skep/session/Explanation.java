package dev.skep.session;

import dev.skep.compiler.explain.ColumnNumbers;
import dev.skep.compiler.explain.EntityText;
import dev.skep.compiler.explain.JobText;
import dev.skep.compiler.stage.JobSummary;
import dev.skep.exec.error.ErrorCode;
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
    if (options.contains("FORMATTED")) {
      throw ErrorCode.UNSUPPORTED.raise("EXPLAIN FORMATTED, the JSON of Hive's own operators,");
    }
    List<String> lines;
    if (options.contains("AST")) {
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

  private static List<String> describe(OptimizedQuery query, Set<String> options) {
    if (options.contains("LOGICAL") || options.contains("CBO")) {
      return query.describe();
    }
    List<String> lines = new ArrayList<>();
    if (options.contains("EXTENDED")) {
      lines.addAll(query.describe());
      lines.add("");
    }
    List<JobSummary> jobs = options.contains("ANALYZE") ? query.profile() : query.plannedJobs();
    lines.addAll(JobText.lines(jobs, options.contains("CODEGEN")));
    return lines;
  }
}
