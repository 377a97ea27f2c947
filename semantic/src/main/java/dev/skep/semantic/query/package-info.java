/**
 * Binds query blocks to the catalog and builds the operator DAG. Start at {@link
 * dev.skep.semantic.query.QueryAnalyzer}; {@link dev.skep.semantic.query.SelectBinder} shows the
 * order of a SELECT's steps. Uses query blocks, typing, the catalog, expressions and the plan.
 */
package dev.skep.semantic.query;
