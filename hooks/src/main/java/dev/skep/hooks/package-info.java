/**
 * The public API for hooks, which stays compatible between releases: implement {@link
 * dev.skep.hooks.SemanticAnalyzerHook} or {@link dev.skep.hooks.ExecutionHook}. Skep makes the
 * contexts, and may add to them. Uses the syntax tree, the catalog and the logical plan.
 */
package dev.skep.hooks;
