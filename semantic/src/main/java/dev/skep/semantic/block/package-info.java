/**
 * Phase 1 of analyzing a query: {@link dev.skep.semantic.block.QueryBlockBuilder} walks the syntax
 * tree once and sorts it into {@link dev.skep.semantic.block.QueryBlock}s. It needs no catalog.
 * Uses the AST and the function registry.
 */
package dev.skep.semantic.block;
