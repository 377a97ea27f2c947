package dev.skep.semantic.block;

import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.List;

/**
 * LATERAL VIEW [OUTER] call alias AS columnNames.
 *
 * @param columnNames none if the function's own names are to be used
 */
public record LateralView(AstNode call, String alias, List<String> columnNames, boolean outer) {
  static boolean is(AstNode node) {
    return node.is(AstKind.TOK_LATERAL_VIEW) || node.is(AstKind.TOK_LATERAL_VIEW_OUTER);
  }

  static LateralView of(AstNode node) {
    AstNode item = node.child(0).child(0);
    return new LateralView(
        item.child(0),
        item.last().child(0).name(),
        item.all(AstKind.Identifier).stream().map(AstNode::name).toList(),
        node.is(AstKind.TOK_LATERAL_VIEW_OUTER));
  }
}
