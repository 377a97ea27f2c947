package dev.skep.compiler.stage;

import dev.skep.semantic.expression.Column;

/**
 * A join further on drops the rows whose column is NULL or is not among a key's values.
 *
 * @param key the key's place in the side's columns
 */
public record JoinFilter(Column column, BuildSide side, int key) {}
