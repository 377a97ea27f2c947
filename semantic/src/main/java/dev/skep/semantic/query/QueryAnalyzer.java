package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Destination;
import dev.skep.semantic.block.QueryBlock;
import dev.skep.semantic.block.QueryBlockBuilder;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.SharedPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Analyzes SELECT and INSERT: phase 1 makes the query block, and binding makes the plan. */
public final class QueryAnalyzer implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement.Query analyze(AstNode statement, AnalysisContext context) {
    return analyze(statement, context, QueryAnalyzer::headers);
  }

  /** Analyzes the query of a new table or view. Its one sink has the columns' plain names. */
  public static AnalyzedStatement.Query analyzeForTable(AstNode query, AnalysisContext context) {
    for (AstNode body : query.all(AstKind.TOK_INSERT)) {
      if (!SinkBinder.isResult(body.child(0))) {
        throw ErrorCode.INVALID_STATEMENT.at(
            body.position(), "the query of a table or view cannot have an INSERT");
      }
    }
    return analyze(query, context, QueryAnalyzer::columnNames);
  }

  private static AnalyzedStatement.Query analyze(
      AstNode statement, AnalysisContext context, Function<BoundQuery, List<String>> naming) {
    QueryBlock block = new QueryBlockBuilder(context.functions()).block(statement);
    BindingContext environment = NamedQueries.declare(block, BindingContext.of(context));
    BindingContext.Gathered gathered = environment.gathered();
    Relation from = new FromBinder(block, environment).bind();
    SharedPlan shared =
        block.destinations().size() > 1 ? gathered.share("from", from.plan()) : null;
    SinkBinder sinks = new SinkBinder(environment);
    for (Destination destination : block.destinations()) {
      Relation input = shared == null ? from : from.readFrom(shared);
      if (!SinkBinder.isResult(destination.target())) {
        sinks.write(destination, input);
      } else if (shared == null) {
        BoundQuery query = new SelectBinder(destination, environment).bind(input);
        sinks.result(query, naming.apply(query));
      } else {
        throw ErrorCode.INVALID_STATEMENT.at(
            destination.clauses().select().position(),
            "each SELECT of a multi-insert needs an INSERT");
      }
    }
    QueryPlan plan = new QueryPlan(List.copyOf(gathered.shared()), sinks.sinks());
    return new AnalyzedStatement.Query(
        "QUERY", plan, List.copyOf(gathered.inputs().values()), sinks.outputs());
  }

  /** The headers without their qualifiers. */
  private static List<String> columnNames(BoundQuery query) {
    return query.outputs().stream()
        .map(output -> output.header().contains(".") ? output.name() : output.header())
        .toList();
  }

  /** The headers, with _1, _2 and so on after one that repeats. */
  private static List<String> headers(BoundQuery query) {
    Map<String, Integer> seen = new HashMap<>();
    List<String> headers = new ArrayList<>();
    for (BoundQuery.Output output : query.outputs()) {
      int repeats = seen.merge(output.header(), 1, Integer::sum) - 1;
      headers.add(repeats == 0 ? output.header() : output.header() + "_" + repeats);
    }
    return headers;
  }
}
