package dev.skep.semantic.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constraint on a table. Only NOT NULL, CHECK and DEFAULT can be enabled; keys are declarations.
 *
 * @param expression the SQL text of a CHECK or DEFAULT
 * @param parent what a foreign key refers to
 */
public record Constraint(
    String name,
    Kind kind,
    List<String> columns,
    boolean enabled,
    boolean rely,
    @Nullable String expression,
    @Nullable Parent parent) {
  /** What is asked of the columns. */
  public enum Kind {
    PRIMARY_KEY,
    FOREIGN_KEY,
    UNIQUE,
    NOT_NULL,
    DEFAULT,
    CHECK
  }

  /** The key that a foreign key refers to. */
  public record Parent(TableName table, List<String> columns) {}
}
