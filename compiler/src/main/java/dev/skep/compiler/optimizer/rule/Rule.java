package dev.skep.compiler.optimizer.rule;

/**
 * A rewrite that keeps a plan's rows. It returns the instance it was given if it has nothing to do.
 * A rewritten operator keeps its output columns and may gain more.
 */
public sealed interface Rule permits NodeRule, PlanRule {
  /** The name by which the rule is switched off. */
  default String name() {
    return getClass().getSimpleName();
  }

  /** Whether plans cannot run without this rule. */
  default boolean required() {
    return false;
  }
}
