/**
 * What every analyzer takes and gives: {@link dev.skep.semantic.analyzer.SemanticAnalyzer} turns a
 * syntax tree into an {@link dev.skep.semantic.analyzer.AnalyzedStatement}. Also the clauses that
 * queries and DDL share. Uses the syntax tree, the catalog and plans.
 */
package dev.skep.semantic.analyzer;
