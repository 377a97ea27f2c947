/**
 * Plans and jobs as the text that EXPLAIN prints: {@link dev.skep.compiler.explain.PlanText} and
 * {@link dev.skep.compiler.explain.JobText}. Uses plans, estimates and the summaries of jobs.
 */
package dev.skep.compiler.explain;
