package dev.skep.compiler.optimizer.join;

import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.PlanRule;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;

/**
 * Gives each cluster of joins its cheapest order, with the smaller side of each on the right.
 *
 * <pre>
 * Join               Join
 *   Join       =>      Join
 *     shops              sales
 *     items              items
 *   sales              shops
 * </pre>
 */
public final class ReorderJoins implements PlanRule {
  private final TableFiles files;

  public ReorderJoins(TableFiles files) {
    this.files = files;
  }

  @Override
  public QueryPlan apply(QueryPlan plan) {
    Estimator estimator = new Estimator(files, plan.shared());
    return Trees.map(plan, tree -> reorder(tree, estimator));
  }

  private static Operator reorder(Operator node, Estimator estimator) {
    JoinCluster cluster = new JoinCluster(node);
    if (cluster.inputs().size() < 3) {
      return node.mapChildren(child -> reorder(child, estimator));
    }
    JoinGraph graph = new JoinGraph(cluster, estimator);
    return graph.build(JoinSearch.best(graph), input -> reorder(input, estimator));
  }
}
