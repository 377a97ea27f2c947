/**
 * The logical plan: a {@link dev.skep.semantic.plan.QueryPlan} of {@link
 * dev.skep.semantic.plan.Operator}s. Uses expressions and the catalog's records.
 */
package dev.skep.semantic.plan;
