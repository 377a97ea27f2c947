import dev.skep.hooks.SemanticAnalyzerHook;
import dev.skep.hooks.StatementContext;
import dev.skep.hooks.Syntax;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.ArrayList;
import java.util.List;

/** Gives a LIMIT to each query that returns rows and has none. docs/hooks.md shows how to run it. */
public final class LimitResults implements SemanticAnalyzerHook {
  @Override
  public AstNode preAnalyze(StatementContext context, AstNode ast) {
    String rows = context.settings().values().getOrDefault("example.limit", "100");
    return ast.is(AstKind.TOK_QUERY) ? ast.mapChildren(child -> limited(child, rows)) : ast;
  }

  private static AstNode limited(AstNode node, String rows) {
    boolean returnsRows =
        node.is(AstKind.TOK_INSERT)
            && !Syntax.findAll(node.child(0), AstKind.TOK_TMP_FILE).isEmpty();
    if (!returnsRows || node.has(AstKind.TOK_LIMIT)) {
      return node;
    }
    List<AstNode> clauses = new ArrayList<>(node.children());
    clauses.add(AstNode.of(AstKind.TOK_LIMIT, node.position(), Syntax.parseExpression(rows)));
    return node.withChildren(clauses);
  }
}
