/** Rules that simplify expressions wherever they stand. Uses rules and their analysis. */
package dev.skep.compiler.optimizer.expression;
