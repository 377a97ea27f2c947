/**
 * What a rule is, and the {@link dev.skep.compiler.optimizer.rule.RuleExecutor} that runs batches
 * of them. Uses plans and their analysis.
 */
package dev.skep.compiler.optimizer.rule;
