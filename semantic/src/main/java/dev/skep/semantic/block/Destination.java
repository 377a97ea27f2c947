package dev.skep.semantic.block;

import dev.skep.semantic.ast.AstNode;
import java.util.Map;

/**
 * One SELECT of a query block, and where its rows go.
 *
 * @param target TOK_DESTINATION or TOK_INSERT_INTO
 * @param columnAliases the expression that each alias of the select list names
 * @param aggregations the aggregate calls in any clause, by {@link Calls#key}
 * @param windows the window function calls by {@link Calls#key}, each after those in its arguments
 */
public record Destination(
    AstNode target,
    SelectClauses clauses,
    Map<String, AstNode> columnAliases,
    Map<String, AstNode> aggregations,
    Map<String, AstNode> windows) {

  /** Whether rows are put in groups, or all in one. */
  public boolean isAggregated() {
    return clauses.groupBy() != null || !aggregations.isEmpty();
  }

  public Destination withSelect(AstNode select) {
    return new Destination(
        target, clauses.withSelect(select), columnAliases, aggregations, windows);
  }
}
