/**
 * Rules that take away the columns, partitions and operators that do not matter. Uses rules, their
 * analysis and statistics.
 */
package dev.skep.compiler.optimizer.prune;
