package dev.skep.compiler.optimizer;

import dev.skep.compiler.optimizer.aggregate.AggregateBeforeExpand;
import dev.skep.compiler.optimizer.aggregate.AggregateBeforeJoin;
import dev.skep.compiler.optimizer.aggregate.CaseToAggregateFilter;
import dev.skep.compiler.optimizer.aggregate.MeansToSums;
import dev.skep.compiler.optimizer.aggregate.MergeScalarAggregates;
import dev.skep.compiler.optimizer.aggregate.RemoveRedundantDistinct;
import dev.skep.compiler.optimizer.aggregate.RewriteDistinctAggregates;
import dev.skep.compiler.optimizer.aggregate.RollUpFromFinerSets;
import dev.skep.compiler.optimizer.aggregate.SplitDistinctAggregates;
import dev.skep.compiler.optimizer.expression.FactorDisjunctions;
import dev.skep.compiler.optimizer.expression.FoldConstants;
import dev.skep.compiler.optimizer.expression.FollowHiveEvaluation;
import dev.skep.compiler.optimizer.expression.SimplifyChoices;
import dev.skep.compiler.optimizer.expression.SimplifyComparisons;
import dev.skep.compiler.optimizer.expression.SimplifyLogic;
import dev.skep.compiler.optimizer.expression.UnwrapCasts;
import dev.skep.compiler.optimizer.filter.InferFiltersFromOr;
import dev.skep.compiler.optimizer.filter.InferJoinFilters;
import dev.skep.compiler.optimizer.filter.MergeFilters;
import dev.skep.compiler.optimizer.filter.OrderConjuncts;
import dev.skep.compiler.optimizer.filter.PushFilterDown;
import dev.skep.compiler.optimizer.filter.PushFilterIntoJoin;
import dev.skep.compiler.optimizer.filter.PushFilterThroughProject;
import dev.skep.compiler.optimizer.filter.PushFilterThroughUnion;
import dev.skep.compiler.optimizer.filter.PushJoinCondition;
import dev.skep.compiler.optimizer.join.ComputeBeforeJoin;
import dev.skep.compiler.optimizer.join.MarkToSemiJoin;
import dev.skep.compiler.optimizer.join.OuterToAntiJoin;
import dev.skep.compiler.optimizer.join.OuterToInnerJoin;
import dev.skep.compiler.optimizer.join.ReorderJoins;
import dev.skep.compiler.optimizer.join.SimplifyJoins;
import dev.skep.compiler.optimizer.limit.PushLimitDown;
import dev.skep.compiler.optimizer.limit.RankFilterToTopN;
import dev.skep.compiler.optimizer.limit.RemoveUselessSorts;
import dev.skep.compiler.optimizer.limit.SortLimitToTopN;
import dev.skep.compiler.optimizer.prune.FlattenUnions;
import dev.skep.compiler.optimizer.prune.InlineRenames;
import dev.skep.compiler.optimizer.prune.MergeProjects;
import dev.skep.compiler.optimizer.prune.NarrowInputs;
import dev.skep.compiler.optimizer.prune.PruneColumns;
import dev.skep.compiler.optimizer.prune.PruneEmptyInputs;
import dev.skep.compiler.optimizer.prune.PruneFiles;
import dev.skep.compiler.optimizer.prune.PrunePartitions;
import dev.skep.compiler.optimizer.rule.OptimizerSettings;
import dev.skep.compiler.optimizer.rule.Rule;
import dev.skep.compiler.optimizer.rule.RuleBatch;
import dev.skep.compiler.optimizer.rule.RuleExecutor;
import dev.skep.compiler.optimizer.shared.InlineCheapPlans;
import dev.skep.compiler.optimizer.shared.InlineSingleUsePlans;
import dev.skep.compiler.optimizer.shared.PushFiltersIntoSharedPlans;
import dev.skep.compiler.optimizer.shared.ShareEqualSubplans;
import dev.skep.compiler.optimizer.subquery.DecorrelateSubqueries;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The batches of rules, for one statement. */
public final class Optimizer {
  private final RuleExecutor executor;
  private final List<RuleBatch> batches;

  public Optimizer(TableFiles files, Settings settings, Warnings warnings) {
    executor = new RuleExecutor(settings);
    RuleBatch.ToFixedPoint normalize = normalize(settings, warnings);
    UnaryOperator<Operator> normalizer = tree -> executor.run(normalize, tree);
    batches =
        List.of(
            RuleBatch.once(
                "unnest",
                new DecorrelateSubqueries(settings),
                new FollowHiveEvaluation(settings),
                new InlineSingleUsePlans(),
                new InlineRenames(),
                new PruneColumns()),
            normalize,
            RuleBatch.once("trim", new InlineRenames(), new PruneColumns()),
            normalize,
            RuleBatch.once(
                "share",
                new InlineCheapPlans(files),
                new InlineSingleUsePlans(),
                new InlineRenames(),
                new PushFiltersIntoSharedPlans(normalizer),
                new InferJoinFilters(normalizer),
                new InferFiltersFromOr()),
            normalize,
            RuleBatch.toFixedPoint(
                "prune partitions", new PrunePartitions(files, settings, warnings)),
            RuleBatch.once(
                "merge",
                new PruneColumns(),
                new MergeScalarAggregates(),
                new ShareEqualSubplans(files)),
            RuleBatch.toFixedPoint("prune files", new PruneFiles(files)),
            RuleBatch.toFixedPoint(
                "grouping sets", new MeansToSums(settings), new AggregateBeforeExpand()),
            RuleBatch.toFixedPoint("several distinct", new SplitDistinctAggregates(files)),
            RuleBatch.toFixedPoint(
                "distinct", new RewriteDistinctAggregates(), new MeansToSums(settings)),
            RuleBatch.toFixedPoint(
                "limits", new RankFilterToTopN(), new SortLimitToTopN(), new PushLimitDown()),
            RuleBatch.once("tidy", new RemoveUselessSorts(), new InlineRenames()),
            normalize,
            RuleBatch.once(
                "order",
                new ReorderJoins(files),
                new RollUpFromFinerSets(files),
                new AggregateBeforeJoin(files),
                new ComputeBeforeJoin(files),
                new OrderConjuncts(files),
                new PruneColumns(),
                new NarrowInputs()));
  }

  /** A plan with the same rows, and without subqueries and DISTINCT calls. */
  public QueryPlan optimize(QueryPlan plan) {
    return executor.run(batches, plan);
  }

  /** Only takes the filters down to the scans, for which it looks at no catalog and no file. */
  public static QueryPlan pushFilters(QueryPlan plan, Settings settings) {
    RuleExecutor executor =
        new RuleExecutor(settings.with(OptimizerSettings.DISABLED_RULES.key(), ""));
    RuleBatch.ToFixedPoint normalize = normalize(settings, new Warnings(false));
    UnaryOperator<Operator> normalizer = tree -> executor.run(normalize, tree);
    return executor.run(
        List.of(
            RuleBatch.once(
                "unnest",
                new DecorrelateSubqueries(settings),
                new FollowHiveEvaluation(settings),
                new InlineSingleUsePlans(),
                new InlineRenames()),
            normalize,
            RuleBatch.once(
                "share",
                new PushFiltersIntoSharedPlans(normalizer),
                new InferJoinFilters(normalizer)),
            normalize),
        plan);
  }

  /** The names of the rules that have changed the plan. */
  public Set<String> firedRules() {
    return executor.fired();
  }

  /** The names of all rules. */
  List<String> ruleNames() {
    return batches.stream()
        .<Rule>flatMap(batch -> batch.rules().stream())
        .map(Rule::name)
        .distinct()
        .toList();
  }

  private static RuleBatch.ToFixedPoint normalize(Settings settings, Warnings warnings) {
    return RuleBatch.toFixedPoint(
        "normalize",
        new FoldConstants(settings, warnings),
        new SimplifyLogic(),
        new SimplifyComparisons(),
        new SimplifyChoices(),
        new FactorDisjunctions(),
        new UnwrapCasts(settings),
        new MergeProjects(),
        new FlattenUnions(),
        new PruneEmptyInputs(),
        new MergeFilters(),
        new MarkToSemiJoin(),
        new OuterToInnerJoin(),
        new OuterToAntiJoin(),
        new SimplifyJoins(),
        new PushFilterThroughProject(),
        new PushFilterThroughUnion(),
        new PushFilterDown(),
        new PushFilterIntoJoin(),
        new PushJoinCondition(),
        new CaseToAggregateFilter(),
        new RemoveRedundantDistinct());
  }
}
