package dev.skep.compiler.optimizer.analysis;

import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Rewrites a plan's trees with a step that may add shared plans. */
public final class Sharing {
  private final List<SharedPlan> shared = new ArrayList<>();

  private Sharing() {}

  /** What is added while a tree is rewritten comes before that tree. */
  public static QueryPlan rewrite(QueryPlan plan, BiFunction<Operator, Sharing, Operator> step) {
    Sharing sharing = new Sharing();
    for (SharedPlan each : plan.shared()) {
      Operator rewritten = step.apply(each.plan(), sharing);
      sharing.shared.add(Trees.withPlan(each, rewritten));
    }
    List<Sink> sinks = Trees.mapSinks(plan, tree -> step.apply(tree, sharing));
    return Trees.with(plan, sharing.shared, sinks);
  }

  /** Moves a tree into a new shared plan, and gives a reader that has the tree's own columns. */
  public SharedScan share(String name, Operator tree) {
    Renaming renaming = new Renaming();
    SharedPlan added = SharedPlan.fresh(name, renaming.copy(tree));
    shared.add(added);
    return new SharedScan(added.id(), tree.output(), renaming.apply(tree.output()));
  }

  /** A tree that can be copied without computing it twice, unless it uses outer columns. */
  public Operator reusable(String name, Operator tree) {
    return tree instanceof SharedScan || !Columns.free(tree).isEmpty() ? tree : share(name, tree);
  }
}
