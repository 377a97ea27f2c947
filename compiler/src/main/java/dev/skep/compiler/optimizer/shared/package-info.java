/**
 * Rules that decide what is computed once and read several times. Uses rules, their analysis and
 * statistics.
 */
package dev.skep.compiler.optimizer.shared;
