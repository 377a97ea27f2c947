/**
 * Runs a suite of queries on Skep, Spark and DuckDB, each in a process of its own, and compares
 * their answers and times. Start at {@link dev.skep.qtests.benchmark.SuiteBenchmark}. Uses none of
 * Skep's classes.
 */
package dev.skep.qtests.benchmark;
