/**
 * Runs a graph of stages as jobs, or describes them for EXPLAIN. Start at {@link
 * dev.skep.compiler.stage.scheduler.QueryExecutor}. Uses the stage graph, its planner, code
 * generation and the job model.
 */
package dev.skep.compiler.stage.scheduler;
