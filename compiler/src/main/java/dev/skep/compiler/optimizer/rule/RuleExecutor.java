package dev.skep.compiler.optimizer.rule;

import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs batches of rules over one statement's plan, without the rules that are switched off. */
public final class RuleExecutor {
  private static final String ALL = "all";

  /** More rounds than this at one operator mean that two rules undo each other. */
  private static final int MOST_ROUNDS = 10_000;

  private final Set<String> disabled = new LinkedHashSet<>();
  private final boolean checking;
  private final Set<String> fired = new LinkedHashSet<>();

  /** For each batch, the subtrees in which it has nothing left to do. */
  private final IdentityHashMap<RuleBatch, Set<Operator>> settled = new IdentityHashMap<>();

  public RuleExecutor(Settings settings) {
    for (String name : settings.get(OptimizerSettings.DISABLED_RULES).split(",")) {
      if (!name.isBlank()) {
        disabled.add(name.strip());
      }
    }
    checking = settings.get(OptimizerSettings.CHECK_PLANS);
  }

  public QueryPlan run(List<RuleBatch> batches, QueryPlan plan) {
    checkDisabledNames(batches);
    QueryPlan current = checked(plan, "the analyzer");
    for (RuleBatch batch : batches) {
      if (batch instanceof RuleBatch.ToFixedPoint repeated) {
        current = checked(Trees.map(current, tree -> run(repeated, tree)), batch.name());
      } else {
        for (PlanRule rule : ((RuleBatch.Once) batch).rules()) {
          QueryPlan next = enabled(rule) ? rule.apply(current) : current;
          if (next != current) {
            fired.add(rule.name());
            current = checked(next, rule.name());
          }
        }
      }
    }
    return current;
  }

  /** Brings one tree to the batch's fixed point, working from the root down. */
  public Operator run(RuleBatch.ToFixedPoint batch, Operator tree) {
    Set<Operator> done =
        settled.computeIfAbsent(batch, key -> Collections.newSetFromMap(new IdentityHashMap<>()));
    return settle(batch.rules().stream().filter(this::enabled).toList(), done, tree);
  }

  /** The names of the rules that have changed something, in the order of their first change. */
  public Set<String> fired() {
    return Collections.unmodifiableSet(fired);
  }

  private Operator settle(List<NodeRule> rules, Set<Operator> done, Operator start) {
    Operator node = start;
    for (int round = 0; !done.contains(node); round++) {
      if (round == MOST_ROUNDS) {
        throw ErrorCode.INTERNAL.raise("the optimizer does not settle at " + node.describe());
      }
      Operator next = applyEach(rules, node);
      if (next == node) {
        next = node.mapChildren(child -> settle(rules, done, child));
      }
      if (next == node) {
        done.add(node);
      }
      node = next;
    }
    return node;
  }

  private Operator applyEach(List<NodeRule> rules, Operator start) {
    Operator node = start;
    for (NodeRule rule : rules) {
      Operator next = rule.apply(node);
      if (next != node) {
        fired.add(rule.name());
        if (checking) {
          PlanChecker.checkReplacement(node, next, rule.name());
        }
        node = next;
      }
    }
    return node;
  }

  private boolean enabled(Rule rule) {
    return disabled.isEmpty()
        || rule.required()
        || !(disabled.contains(ALL) || disabled.contains(rule.name()));
  }

  private QueryPlan checked(QueryPlan plan, String author) {
    if (checking) {
      PlanChecker.check(plan, author);
    }
    return plan;
  }

  private void checkDisabledNames(List<RuleBatch> batches) {
    for (String name : disabled) {
      List<String> optional =
          batches.stream()
              .<Rule>flatMap(batch -> batch.rules().stream())
              .filter(rule -> !rule.required())
              .map(Rule::name)
              .toList();
      if (!name.equals(ALL) && !optional.contains(name)) {
        throw ErrorCode.INVALID_SETTING.raise(
            name,
            OptimizerSettings.DISABLED_RULES.key(),
            "no optional rule has this name" + Suggestions.didYouMean(name, optional));
      }
    }
  }
}
