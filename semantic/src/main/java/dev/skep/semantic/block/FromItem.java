package dev.skep.semantic.block;

import dev.skep.exec.error.Position;
import dev.skep.semantic.ast.AstNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an alias in a FROM clause stands for. */
public sealed interface FromItem {
  /**
   * A table, a view or a query of a WITH clause; binding finds out which.
   *
   * @param properties table properties that hold for this one read
   * @param asOf FOR SYSTEM_TIME or SYSTEM_VERSION AS OF
   */
  record Named(
      AstNode name, @Nullable AstNode sample, @Nullable AstNode properties, @Nullable AstNode asOf)
      implements FromItem {}

  /**
   * A subquery.
   *
   * @param columnNames new names for its leading columns
   */
  record Derived(QueryExpression query, List<String> columnNames, Position position)
      implements FromItem {}
}
