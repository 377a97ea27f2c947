package dev.skep.semantic.query;

import dev.skep.semantic.ast.AstNode;
import java.util.List;

/** Hears from the binders what each written name stands for. */
interface ResolvedNames {
  ResolvedNames IGNORED = new ResolvedNames() {};

  /** A TOK_TABNAME that means a table or view, and no query of WITH. */
  default void table(AstNode name, String database) {}

  /** A column's name without a qualifier, and the scope that has it. */
  default void column(AstNode name, Scope scope) {}

  /** A part of alias.column, or a struct's field. */
  default void part(AstNode name) {}

  /** A select list, with its stars expanded. */
  default void selected(List<SelectList.Item> items) {}
}
