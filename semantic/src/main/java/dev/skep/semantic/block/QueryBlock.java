package dev.skep.semantic.block;

import java.util.List;
import java.util.Map;

/**
 * One FROM clause and the SELECTs over it: several in a multi-insert, and otherwise one.
 *
 * @param namedQueries the block's WITH clause, by name
 * @param aliases the tables and subqueries that {@code from} joins
 * @param readsFileName whether the block mentions INPUT__FILE__NAME
 */
public record QueryBlock(
    Map<String, FromItem.Derived> namedQueries,
    Map<String, FromItem> aliases,
    From from,
    List<Destination> destinations,
    boolean readsFileName)
    implements QueryExpression {
  /** The name of the virtual column that holds the path of a row's file. */
  public static final String FILE_NAME = "input__file__name";
}
