/** Aggregate functions and their accumulators. Uses the declarations and casts. */
package dev.skep.exec.function.aggregate;
