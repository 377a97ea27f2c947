/**
 * Rewrites the analyzer's plan into one that can run, and runs fast. {@link
 * dev.skep.compiler.optimizer.Optimizer} lists the rules, which live in the packages below. Uses
 * plans and statistics.
 */
package dev.skep.compiler.optimizer;
