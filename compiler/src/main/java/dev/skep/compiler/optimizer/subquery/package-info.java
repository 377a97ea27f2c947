/**
 * Turns subqueries into joins. Start at {@link
 * dev.skep.compiler.optimizer.subquery.DecorrelateSubqueries}. Uses rules and their analysis.
 */
package dev.skep.compiler.optimizer.subquery;
