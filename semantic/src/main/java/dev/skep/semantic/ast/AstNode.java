package dev.skep.semantic.ast;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.error.Position;
import dev.skep.semantic.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A node of the syntax tree.
 *
 * @param text a name without its backticks, a literal or keyword as written, or else the kind's
 *     name
 * @param position the text that this node and those below it were read from
 */
@PublicApi(
    only = {
      "kind",
      "text",
      "children",
      "position",
      "of",
      "is",
      "size",
      "child",
      "find",
      "has",
      "name",
      "stringValue",
      "withChildren",
      "mapChildren",
      "dump"
    })
public record AstNode(AstKind kind, String text, List<AstNode> children, Position position)
    implements TreeNode<AstNode> {
  public AstNode {
    children = List.copyOf(children);
  }

  /** A node that has no text of its own, such as TOK_WHERE. */
  public static AstNode of(AstKind kind, Position position, AstNode... children) {
    return new AstNode(kind, kind.name(), List.of(children), position);
  }

  public boolean is(AstKind wanted) {
    return kind == wanted;
  }

  public int size() {
    return children.size();
  }

  public AstNode child(int index) {
    return children.get(index);
  }

  public AstNode last() {
    return children.get(children.size() - 1);
  }

  /** The first child of a kind. */
  public Optional<AstNode> find(AstKind wanted) {
    for (AstNode child : children) {
      if (child.kind == wanted) {
        return Optional.of(child);
      }
    }
    return Optional.empty();
  }

  public boolean has(AstKind wanted) {
    return find(wanted).isPresent();
  }

  /** The children of a kind. */
  public List<AstNode> all(AstKind wanted) {
    return children.stream().filter(child -> child.kind == wanted).toList();
  }

  /** The children from an index on. */
  public List<AstNode> from(int index) {
    return children.subList(index, children.size());
  }

  /** The text in lower case, as names are compared. */
  public String name() {
    return text.toLowerCase(Locale.ROOT);
  }

  /** The names of the children, for a list of identifiers. */
  public List<String> names() {
    return children.stream().map(AstNode::name).toList();
  }

  /** The value of a string literal, without quotes and escapes; of any other node, its text. */
  public String stringValue() {
    return switch (kind) {
      case StringLiteral -> StringLiterals.unescape(text);
      case CharSetLiteral -> StringLiterals.decode(text);
      default -> text;
    };
  }

  /** This subtree as the user wrote it. */
  public String source() {
    return position
        .source()
        .text()
        .substring(position.offset(), position.offset() + position.length());
  }

  /**
   * The operands, left to right, of a chain of this node's binary operator: a, b, c of a OR b OR c.
   */
  public List<AstNode> chain() {
    List<AstNode> operands = new ArrayList<>();
    AstNode node = this;
    for (; node.kind == kind; node = node.child(0)) {
      operands.add(node.child(1));
    }
    operands.add(node);
    Collections.reverse(operands);
    return operands;
  }

  @Override
  public AstNode withChildren(List<AstNode> children) {
    return new AstNode(kind, text, children, position);
  }

  /** One node a line, indented, as EXPLAIN AST prints it. */
  public String dump() {
    StringBuilder out = new StringBuilder();
    dump(out, 0);
    return out.toString();
  }

  private void dump(StringBuilder out, int depth) {
    out.append("   ".repeat(depth)).append(text).append('\n');
    for (AstNode child : children) {
      child.dump(out, depth + 1);
    }
  }

  /** The tree on one line: (root child child). */
  @Override
  public String toString() {
    return children.isEmpty()
        ? text
        : children.stream()
            .map(AstNode::toString)
            .collect(Collectors.joining(" ", "(" + text + " ", ")"));
  }
}
