/**
 * Bound, typed expressions. Start at {@link dev.skep.semantic.expression.Expression}. Uses trees,
 * types, values and functions.
 */
package dev.skep.semantic.expression;
