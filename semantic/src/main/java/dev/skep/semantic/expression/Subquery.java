package dev.skep.semantic.expression;

/**
 * A query used as a value. Its one implementation lives with the operators, whose tree it holds;
 * the optimizer turns every one into a join.
 */
public non-sealed interface Subquery extends Expression {}
