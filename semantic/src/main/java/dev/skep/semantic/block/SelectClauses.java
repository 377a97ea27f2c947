package dev.skep.semantic.block;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The clauses of one SELECT, in the order in which they apply. A condition is its expression, and
 * any other clause is its own node.
 *
 * @param namedWindows the specifications of the WINDOW clause
 */
public record SelectClauses(
    List<LateralView> lateralViews,
    @Nullable AstNode where,
    @Nullable AstNode groupBy,
    @Nullable AstNode having,
    Map<String, AstNode> namedWindows,
    @Nullable AstNode qualify,
    AstNode select,
    @Nullable AstNode clusterBy,
    @Nullable AstNode distributeBy,
    @Nullable AstNode sortBy,
    @Nullable AstNode orderBy,
    @Nullable AstNode limit) {

  /** Sorts the children of a TOK_INSERT. */
  static SelectClauses of(AstNode body) {
    Map<String, AstNode> namedWindows = new HashMap<>();
    for (AstNode window : body.find(AstKind.KW_WINDOW).map(AstNode::children).orElse(List.of())) {
      if (namedWindows.put(window.child(0).name(), window.child(1)) != null) {
        throw ErrorCode.DUPLICATE_ALIAS.at(window.child(0).position(), window.child(0).text());
      }
    }
    return new SelectClauses(
        body.children().stream().filter(LateralView::is).map(LateralView::of).toList(),
        condition(body, AstKind.TOK_WHERE),
        clause(
            body,
            AstKind.TOK_GROUPBY,
            AstKind.TOK_ROLLUP_GROUPBY,
            AstKind.TOK_CUBE_GROUPBY,
            AstKind.TOK_GROUPING_SETS),
        condition(body, AstKind.TOK_HAVING),
        namedWindows,
        condition(body, AstKind.TOK_QUALIFY),
        body.child(1),
        clause(body, AstKind.TOK_CLUSTERBY),
        clause(body, AstKind.TOK_DISTRIBUTEBY),
        clause(body, AstKind.TOK_SORTBY),
        clause(body, AstKind.TOK_ORDERBY),
        clause(body, AstKind.TOK_LIMIT));
  }

  SelectClauses withSelect(AstNode other) {
    return new SelectClauses(
        lateralViews,
        where,
        groupBy,
        having,
        namedWindows,
        qualify,
        other,
        clusterBy,
        distributeBy,
        sortBy,
        orderBy,
        limit);
  }

  private static @Nullable AstNode condition(AstNode body, AstKind kind) {
    return body.find(kind).map(AstNode::last).orElse(null);
  }

  private static @Nullable AstNode clause(AstNode body, AstKind... kinds) {
    return Stream.of(kinds).flatMap(kind -> body.find(kind).stream()).findFirst().orElse(null);
  }
}
