/**
 * Runs TPC-H on Skep, Spark and DuckDB, each in a process of its own, and compares their answers
 * and times. Start at {@link dev.skep.qtests.benchmark.TpchBenchmark}. Uses none of Skep's classes.
 */
package dev.skep.qtests.benchmark;
