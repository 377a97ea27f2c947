/**
 * Chooses the analyzer for a statement: {@link
 * dev.skep.semantic.statement.SemanticAnalyzerFactory}. Uses every analyzer.
 */
package dev.skep.semantic.statement;
