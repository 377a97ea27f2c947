/**
 * The stage planner: cuts an optimized plan into jobs and runs them. Start at {@link
 * dev.skep.compiler.stage.QueryExecutor}. Planning and running take turns, so that each choice can
 * use the sizes that the jobs before it measured. Uses plans, estimates, code generation and jobs.
 */
package dev.skep.compiler.stage;
