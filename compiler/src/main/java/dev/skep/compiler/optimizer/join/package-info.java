/**
 * Rules that choose the kinds and the order of joins. Uses rules, their analysis and statistics.
 */
package dev.skep.compiler.optimizer.join;
