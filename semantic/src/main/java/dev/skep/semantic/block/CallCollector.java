package dev.skep.semantic.block;

import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the aggregate and window calls of one SELECT, leaving those of its subqueries to them. */
final class CallCollector {
  final Map<String, AstNode> aggregations = new LinkedHashMap<>();
  final Map<String, AstNode> windows = new LinkedHashMap<>();
  private final FunctionRegistry functions;

  CallCollector(FunctionRegistry functions) {
    this.functions = functions;
  }

  /** An aggregate in a subquery's WHERE cannot be that subquery's, so it belongs to this HAVING. */
  void collectFromSubqueries(AstNode having) {
    Deque<AstNode> pending = new ArrayDeque<>(List.of(having));
    while (!pending.isEmpty()) {
      AstNode node = pending.pop();
      if (node.is(AstKind.TOK_QUERY)) {
        node.all(AstKind.TOK_INSERT).forEach(body -> pending.addAll(body.all(AstKind.TOK_WHERE)));
      } else if (Calls.isAggregate(node, functions)) {
        aggregations.putIfAbsent(Calls.key(node), node);
      } else {
        pending.addAll(node.children());
      }
    }
  }

  void collect(AstNode node) {
    if (Calls.isAggregate(node, functions)) {
      aggregations.putIfAbsent(Calls.key(node), node);
      return;
    }
    List<AstNode> parts =
        switch (node.kind()) {
          case TOK_QUERY -> List.of();
          case KW_AND, KW_OR, CONCATENATE -> node.chain();
          default -> node.children();
        };
    parts.forEach(this::collect);
    if (Calls.isWindow(node)) {
      windows.putIfAbsent(Calls.key(node), node);
    }
  }
}
