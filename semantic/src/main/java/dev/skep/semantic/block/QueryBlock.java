package dev.skep.semantic.block;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One FROM clause and the SELECTs over it: several in a multi-insert, and otherwise one.
 *
 * @param namedQueries the block's WITH clause, by name
 * @param aliases the tables and subqueries that {@code from} joins
 * @param virtualNames the names in the block that may be those of virtual columns, in lower case
 */
public record QueryBlock(
    Map<String, FromItem.Derived> namedQueries,
    Map<String, FromItem> aliases,
    From from,
    List<Destination> destinations,
    Set<String> virtualNames)
    implements QueryExpression {}
