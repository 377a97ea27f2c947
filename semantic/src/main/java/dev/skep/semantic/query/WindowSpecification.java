package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.function.WindowFrame;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an OVER clause, with those that it takes from the named window that it refers to.
 */
record WindowSpecification(
    @Nullable AstNode partitionBy, @Nullable AstNode orderBy, @Nullable AstNode frame) {
  static WindowSpecification of(AstNode specification, Map<String, AstNode> named) {
    Optional<AstNode> keys = specification.find(AstKind.TOK_PARTITIONINGSPEC);
    Optional<AstNode> partitionBy =
        keys.flatMap(
            node -> node.find(AstKind.TOK_DISTRIBUTEBY).or(() -> node.find(AstKind.TOK_CLUSTERBY)));
    Optional<AstNode> orderBy =
        keys.flatMap(
            node -> node.find(AstKind.TOK_ORDERBY).or(() -> node.find(AstKind.TOK_SORTBY)));
    Optional<AstNode> frame =
        specification
            .find(AstKind.TOK_WINDOWRANGE)
            .or(() -> specification.find(AstKind.TOK_WINDOWVALUES));
    WindowSpecification base =
        specification
            .find(AstKind.Identifier)
            .map(name -> named(name, named))
            .orElse(new WindowSpecification(null, null, null));
    return new WindowSpecification(
        partitionBy.orElse(base.partitionBy),
        orderBy.orElse(base.orderBy),
        frame.orElse(base.frame));
  }

  private static WindowSpecification named(AstNode name, Map<String, AstNode> named) {
    // Without itself among the names, a window that is defined by itself is unknown.
    Map<String, AstNode> others = new HashMap<>(named);
    AstNode specification = others.remove(name.name());
    if (specification == null) {
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(),
          "unknown window '"
              + name.text()
              + "'"
              + Suggestions.didYouMean(name.text(), named.keySet()));
    }
    return of(specification, others);
  }

  /** The frame as written, or else up to the current row and its ties. */
  WindowFrame frame(List<SortExpression> order) {
    if (frame == null) {
      return order.isEmpty()
          ? WindowFrame.WHOLE_PARTITION
          : new WindowFrame(true, WindowFrame.UNBOUNDED_PRECEDING, WindowFrame.CURRENT_ROW);
    }
    long start = offset(frame.child(0));
    long end = frame.size() > 1 ? offset(frame.child(1)) : WindowFrame.CURRENT_ROW;
    if (start > end
        || start == WindowFrame.UNBOUNDED_FOLLOWING
        || end == WindowFrame.UNBOUNDED_PRECEDING) {
      throw ErrorCode.INVALID_STATEMENT.at(frame.position(), "this frame ends before it starts");
    }
    boolean range = frame.is(AstKind.TOK_WINDOWVALUES);
    if (range && order.isEmpty()) {
      return WindowFrame.WHOLE_PARTITION;
    }
    return new WindowFrame(range, start, end);
  }

  /** Whether a bound of the frame is a number. */
  boolean hasOffset() {
    return frame != null && frame.anyMatch(node -> node.is(AstKind.Number));
  }

  private static long offset(AstNode bound) {
    if (bound.is(AstKind.KW_CURRENT)) {
      return WindowFrame.CURRENT_ROW;
    }
    boolean preceding = bound.is(AstKind.KW_PRECEDING);
    if (bound.has(AstKind.KW_UNBOUNDED)) {
      return preceding ? WindowFrame.UNBOUNDED_PRECEDING : WindowFrame.UNBOUNDED_FOLLOWING;
    }
    long distance = SelectBinder.wholeNumber(bound.child(0));
    return preceding ? -distance : distance;
  }
}
