package dev.skep.semantic.parser;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.antlr.runtime.Token;
import org.antlr.runtime.tree.CommonTree;

/** Copies ANTLR's mutable tree into an {@link AstNode}, giving each node the text that it spans. */
final class AstBuilder {
  private static final Set<AstKind> FLAT_CHAINS =
      EnumSet.of(AstKind.KW_AND, AstKind.KW_OR, AstKind.CONCATENATE, AstKind.TOK_UNIONALL);

  /** A level of subquery takes three nodes, and the limit is stated in levels. */
  private static final int MAX_NODES_DEEP = Parser.MAX_DEPTH * 3;

  private final SourceText source;
  private final List<Token> tokens;

  AstBuilder(SourceText source, List<Token> tokens) {
    this.source = source;
    this.tokens = tokens;
  }

  static SkepException tooDeep(Position position) {
    return ErrorCode.LIMIT_EXCEEDED.at(
        position, "the depth of nesting", Parser.MAX_DEPTH + " levels");
  }

  AstNode build(CommonTree tree) {
    return build(tree, 0);
  }

  private AstNode build(CommonTree tree, int depth) {
    if (depth > MAX_NODES_DEEP) {
      throw tooDeep(node(tree, List.of()).position());
    }
    if (FLAT_CHAINS.contains(kind(tree)) && tree.getChildCount() == 2) {
      return buildChain(tree, depth);
    }
    List<AstNode> children = new ArrayList<>(tree.getChildCount());
    for (int i = 0; i < tree.getChildCount(); i++) {
      children.add(build(child(tree, i), depth + 1));
    }
    return node(tree, children);
  }

  /** Walks down the left of a OR b OR c in a loop, so that its length costs no stack. */
  private AstNode buildChain(CommonTree top, int depth) {
    Deque<CommonTree> links = new ArrayDeque<>();
    CommonTree first = top;
    for (; first.getType() == top.getType(); first = child(first, 0)) {
      links.push(first);
    }
    AstNode chain = build(first, depth + 1);
    for (CommonTree link : links) {
      chain = node(link, List.of(chain, build(child(link, 1), depth + 1)));
    }
    return chain;
  }

  private AstNode node(CommonTree tree, List<AstNode> children) {
    List<Position> parts = new ArrayList<>();
    for (int index : new int[] {tree.getTokenStartIndex(), tree.getTokenStopIndex()}) {
      if (index >= 0 && index < tokens.size()) {
        parts.add(Tokens.position(tokens.get(index), source));
      }
    }
    children.forEach(child -> parts.add(child.position()));
    return new AstNode(kind(tree), tree.getText(), children, span(parts));
  }

  /** Nodes that stand for no text, such as the default destination, have an empty position. */
  private Position span(List<Position> parts) {
    int start = Integer.MAX_VALUE;
    int end = 0;
    for (Position part : parts) {
      if (part.length() > 0) {
        start = Math.min(start, part.offset());
        end = Math.max(end, part.offset() + part.length());
      }
    }
    return end == 0 ? source.at(0, 0) : source.at(start, end - start);
  }

  private static AstKind kind(CommonTree tree) {
    return AstKind.valueOf(TokenNames.of(tree.getType()));
  }

  private static CommonTree child(CommonTree tree, int index) {
    return (CommonTree) tree.getChild(index);
  }
}
