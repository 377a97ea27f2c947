package dev.skep.semantic.block;

import dev.skep.semantic.ast.AstNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a query block's sources are put together. */
public sealed interface From {
  /** There is no FROM clause. */
  record Nothing() implements From {}

  /** One of the block's sources. */
  record Alias(String name) implements From {}

  /**
   * @param operator the join's node, whose kind says which join it is
   * @param condition an expression after ON, or the TOK_TABCOLNAME of USING
   */
  record Joined(AstNode operator, From left, From right, @Nullable AstNode condition)
      implements From {}

  /** Hive's UNIQUEJOIN, which matches any number of tables by key. */
  record Unique(List<Member> members) implements From {}

  /** A table of a UNIQUEJOIN. Keys that a preserved table has are kept without a match. */
  record Member(Alias alias, AstNode keys, boolean preserved) {}

  /** A source with a lateral view. */
  record Viewed(From input, LateralView view) implements From {}
}
