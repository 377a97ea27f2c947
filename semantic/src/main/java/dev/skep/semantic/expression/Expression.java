package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import dev.skep.semantic.tree.TreeNode;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * A bound expression. All conversions are explicit {@link Cast}s, so operands that must agree have
 * exactly the same type. Equal expressions are {@code equals}, and {@code toString} reads as SQL.
 */
public sealed interface Expression extends TreeNode<Expression>
    permits Column,
        Literal,
        Call,
        Cast,
        Comparison,
        And,
        Or,
        Not,
        IsNull,
        Case,
        Coalesce,
        InList,
        Subquery {

  DataType type();

  default boolean deterministic() {
    return !anyMatch(node -> node instanceof Call call && !call.function().deterministic());
  }

  /** The columns used, in order of appearance, without those inside a subquery's plan. */
  default Set<Column> columns() {
    Set<Column> columns = new LinkedHashSet<>();
    forEach(
        node -> {
          if (node instanceof Column column) {
            columns.add(column);
          }
        });
    return columns;
  }

  /** This expression with the mapped columns replaced. */
  default Expression substitute(Map<Column, ? extends Expression> replacements) {
    return transformUp(
        node -> {
          Expression replacement = node instanceof Column column ? replacements.get(column) : null;
          return replacement == null ? node : replacement;
        });
  }
}
