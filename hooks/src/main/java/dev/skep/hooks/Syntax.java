package dev.skep.hooks;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SourceText;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.parser.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads and rewrites syntax trees. {@code EXPLAIN AST} shows the tree of any statement. */
@PublicApi
public final class Syntax {
  private static final String ORIGIN = "hook";

  private Syntax() {}

  public static AstNode parseStatement(String text) {
    return Parser.parse(SourceText.of(ORIGIN, text));
  }

  public static AstNode parseExpression(String text) {
    return Parser.parseExpression(SourceText.of(ORIGIN, text));
  }

  /** The nodes of a kind at any depth, outer ones first. */
  public static List<AstNode> findAll(AstNode tree, AstKind kind) {
    List<AstNode> found = new ArrayList<>();
    tree.forEach(
        node -> {
          if (node.is(kind)) {
            found.add(node);
          }
        });
    return found;
  }

  /** Replaces the nodes of a kind, inner ones first. A replacement is not searched again. */
  public static AstNode replaceAll(AstNode tree, AstKind kind, UnaryOperator<AstNode> rewrite) {
    return tree.transformUp(node -> node.is(kind) ? rewrite.apply(node) : node);
  }

  /** What a TOK_TABREF names. Without a database, that may be a WITH query and not a table. */
  public static TableName tableName(AstNode reference, String currentDatabase) {
    AstNode name = reference.child(0);
    if (name.size() > 1) {
      // A third part is a branch, a tag or a metadata table of the same table.
      return new TableName(name.child(0).name(), name.child(1).name());
    }
    // As in Hive, `db.table` in one pair of backticks is split.
    String text = name.child(0).name();
    int dot = text.indexOf('.');
    return new TableName(
        dot < 0 ? currentDatabase : text.substring(0, dot), text.substring(dot + 1));
  }

  /**
   * Turns a TOK_TABREF into a subquery, under the same alias, of the rows that meet a condition.
   */
  public static AstNode filtered(AstNode reference, AstNode condition) {
    Position at = reference.position();
    AstNode result = AstNode.of(AstKind.TOK_DIR, at, AstNode.of(AstKind.TOK_TMP_FILE, at));
    AstNode all = AstNode.of(AstKind.TOK_SELEXPR, at, AstNode.of(AstKind.TOK_ALLCOLREF, at));
    AstNode body =
        AstNode.of(
            AstKind.TOK_INSERT,
            at,
            AstNode.of(AstKind.TOK_DESTINATION, at, result),
            AstNode.of(AstKind.TOK_SELECT, at, all),
            AstNode.of(AstKind.TOK_WHERE, at, condition));
    AstNode query =
        AstNode.of(AstKind.TOK_QUERY, at, AstNode.of(AstKind.TOK_FROM, at, reference), body);
    AstNode name = reference.child(0);
    AstNode alias =
        reference.find(AstKind.Identifier).orElse(name.child(Math.min(1, name.size() - 1)));
    return AstNode.of(AstKind.TOK_SUBQUERY, at, query, alias);
  }
}
