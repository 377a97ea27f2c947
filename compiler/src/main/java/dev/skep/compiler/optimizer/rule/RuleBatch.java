package dev.skep.compiler.optimizer.rule;

import java.util.List;

/** One named step of the optimizer. */
public sealed interface RuleBatch {
  String name();

  List<? extends Rule> rules();

  /** Runs each rule once, in order. */
  record Once(String name, List<PlanRule> rules) implements RuleBatch {}

  /** Runs the rules on every operator until none fires. */
  record ToFixedPoint(String name, List<NodeRule> rules) implements RuleBatch {}

  static Once once(String name, PlanRule... rules) {
    return new Once(name, List.of(rules));
  }

  static ToFixedPoint toFixedPoint(String name, NodeRule... rules) {
    return new ToFixedPoint(name, List.of(rules));
  }
}
