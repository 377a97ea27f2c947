package dev.skep.compiler.optimizer.rule;

import dev.skep.semantic.plan.Operator;

/** A rule that looks at one operator and those below it, and in the end stops firing. */
public non-sealed interface NodeRule extends Rule {
  Operator apply(Operator node);
}
