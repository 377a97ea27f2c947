/** Rules that rewrite aggregates. Uses rules and their analysis. */
package dev.skep.compiler.optimizer.aggregate;
