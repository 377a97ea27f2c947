package dev.skep.compiler.optimizer;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.compiler.optimizer.aggregate.AggregateBeforeExpand;
import dev.skep.compiler.optimizer.aggregate.AggregateBeforeJoin;
import dev.skep.compiler.optimizer.aggregate.CaseToAggregateFilter;
import dev.skep.compiler.optimizer.aggregate.MeansToSums;
import dev.skep.compiler.optimizer.aggregate.MergeScalarAggregates;
import dev.skep.compiler.optimizer.aggregate.RemoveRedundantDistinct;
import dev.skep.compiler.optimizer.aggregate.RewriteDistinctAggregates;
import dev.skep.compiler.optimizer.aggregate.RollUpFromFinerSets;
import dev.skep.compiler.optimizer.aggregate.SplitDistinctAggregates;
import dev.skep.compiler.optimizer.expression.FollowHiveEvaluation;
import dev.skep.compiler.optimizer.join.ComputeBeforeJoin;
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
import dev.skep.compiler.optimizer.shared.InlineCheapPlans;
import dev.skep.compiler.optimizer.shared.InlineSingleUsePlans;
import dev.skep.compiler.optimizer.shared.PushFiltersIntoSharedPlans;
import dev.skep.compiler.optimizer.shared.ShareEqualSubplans;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Scan;
import java.util.List;
import org.junit.ClassRule;
import org.junit.Test;

/** The rules about aggregates, limits, shared plans and what is not needed. */
public class ShapeRulesTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  private static final String TOTALS =
      "(SELECT shop, day, sum(amount) AS total FROM sales GROUP BY shop, day)";

  private static Planned plan(String sql) {
    return WAREHOUSE.plan(sql);
  }

  @Test
  public void expandsOnlyForSeveralDistinctArguments() {
    plan("SELECT count(DISTINCT a), sum(DISTINCT a), avg(b) FROM t")
        .fires(RewriteDistinctAggregates.class)
        .is("Aggregate(Aggregate(t))");
    plan("SELECT count(DISTINCT a), count(DISTINCT b) FROM t")
        .is("Aggregate(Aggregate(Expand(t)))");
    plan("SELECT max(DISTINCT a) FROM t").is("Aggregate(t)");
    plan("SELECT count(a) FROM t GROUP BY b").skips(RewriteDistinctAggregates.class);
  }

  @Test
  public void computesMeansFromSumsAndCounts() {
    Planned planned =
        plan("SELECT sum(a), avg(a), stddev(a), variance(a) FROM t").fires(MeansToSums.class);
    assertEquals(
        List.of("sum", "count", "sum", "sum"),
        planned.all(Aggregate.class).get(0).calls().stream()
            .map(call -> call.function().name())
            .toList());
    plan("SELECT avg(DISTINCT a) FROM t").fires(MeansToSums.class).is("Aggregate(Aggregate(t))");
    plan("SELECT corr(a, b) FROM t").skips(MeansToSums.class);
    WAREHOUSE
        .plan("SELECT avg(a) FROM t", Settings.EMPTY.with("hive.cbo.enable", "false"))
        .skips(MeansToSums.class);
  }

  @Test
  public void keepsTheDigitsOfFloatsOnlyWhereHiveVectorizes() {
    String product = "CAST(a AS float) * CAST(b AS float) + 1D";
    plan("SELECT max(" + product + ") FROM t").fires(FollowHiveEvaluation.class);
    plan("SELECT " + product + " FROM t").skips(FollowHiveEvaluation.class);
  }

  @Test
  public void rollsUpFromTheFinestGroups() {
    plan("SELECT sum(a) FROM t GROUP BY ROLLUP (b, s)")
        .fires(AggregateBeforeExpand.class)
        .is("Aggregate(Expand(Aggregate(t)))");
    plan("SELECT count(DISTINCT a) FROM t GROUP BY ROLLUP (b, s)")
        .skips(AggregateBeforeExpand.class);
    plan("SELECT sum(CAST(a AS decimal(38,0))) FROM t GROUP BY ROLLUP (b, s)")
        .skips(AggregateBeforeExpand.class);
  }

  @Test
  public void rollsManyGroupsUpALevelAtATime() {
    plan("SELECT sum(amount), count(*) FROM sales GROUP BY ROLLUP (item, shop, day)")
        .fires(RollUpFromFinerSets.class);
    plan("SELECT sum(a) FROM t GROUP BY ROLLUP (a, b, s)").skips(RollUpFromFinerSets.class);
    plan("SELECT collect_set(amount) FROM sales GROUP BY ROLLUP (item, shop, day)")
        .skips(RollUpFromFinerSets.class);
  }

  @Test
  public void scansAColumnarTableOnceForEachDistinctArgument() {
    String counts = "SELECT count(DISTINCT a), count(DISTINCT b), sum(a) FROM ";
    plan(counts + "columnar")
        .fires(SplitDistinctAggregates.class)
        .is("Aggregate(Union(Aggregate(Aggregate(columnar)), Aggregate(Aggregate(columnar))))");
    plan(counts + "t").skips(SplitDistinctAggregates.class);
    plan(counts + "columnar WHERE rand() < 0.5").skips(SplitDistinctAggregates.class);
  }

  @Test
  public void aggregatesManyRowsBeforeTheirJoin() {
    plan("SELECT city, sum(amount) FROM sales JOIN shops ON id = shop GROUP BY city")
        .fires(AggregateBeforeJoin.class)
        .is("Aggregate(INNER(Aggregate(sales), shops))");
    plan("SELECT upper(city), count(*), max(city) FROM sales LEFT JOIN shops ON id = shop GROUP BY upper(city)")
        .is("Aggregate(LEFT(Aggregate(sales), shops))");
    plan("SELECT city, sum(id) FROM sales JOIN shops ON id = shop + 1 GROUP BY city")
        .skips(AggregateBeforeJoin.class);
    String left = " FROM shops LEFT JOIN sales ON id = shop GROUP BY id";
    plan("SELECT id, count(amount)" + left).fires(AggregateBeforeJoin.class);
    plan("SELECT id, count(*)" + left).skips(AggregateBeforeJoin.class);
    plan("SELECT u.s, sum(t.a) FROM t JOIN u ON t.b = u.a GROUP BY u.s")
        .skips(AggregateBeforeJoin.class);
  }

  @Test
  public void computesOneSidesPartOfAConditionBeforeTheJoin() {
    String join = "SELECT amount FROM sales JOIN shops ON id = shop AND ";
    plan(join + "amount < CAST(city AS int)").fires(ComputeBeforeJoin.class);
    plan(join + "amount < id + 1").skips(ComputeBeforeJoin.class);
    plan(join + "CASE WHEN amount > id THEN amount < CAST(city AS int) END")
        .skips(ComputeBeforeJoin.class);
  }

  @Test
  public void turnsACaseInAnAggregateIntoAFilter() {
    plan("SELECT count(DISTINCT if(b = 1, a, NULL)), count(DISTINCT CASE WHEN b = 2 THEN a END) FROM t")
        .fires(CaseToAggregateFilter.class)
        .is("Aggregate(Aggregate(t))");
    plan("SELECT sum(CASE WHEN b = 1 THEN a ELSE 0 END) FROM t").skips(CaseToAggregateFilter.class);
  }

  @Test
  public void dropsADistinctThatChangesNothing() {
    plan("SELECT a FROM t WHERE a IN (SELECT DISTINCT b FROM u)")
        .fires(RemoveRedundantDistinct.class)
        .is("SEMI(t, u)");
    plan("SELECT a FROM t UNION SELECT a FROM u UNION SELECT a FROM v")
        .is("Aggregate(Union(t, u, v))");
    plan("SELECT DISTINCT c FROM (SELECT count(*) AS c FROM t GROUP BY b) x")
        .skips(RemoveRedundantDistinct.class);
  }

  @Test
  public void mergesScalarAggregatesOverOneInput() {
    plan("SELECT (SELECT sum(a) FROM t WHERE b = 1), (SELECT count(*) FROM t WHERE b = 2)")
        .fires(MergeScalarAggregates.class)
        .is("Aggregate(Filter(t))");
    String count = "(SELECT count(*) FROM t JOIN u ON t.a = u.%s WHERE u.s = '%s')";
    plan("SELECT " + count.formatted("a", "x") + ", " + count.formatted("a", "y"))
        .is("Aggregate(INNER(t, Filter(u)))");
    plan("SELECT " + count.formatted("a", "x") + ", " + count.formatted("b", "y"))
        .skips(MergeScalarAggregates.class);
  }

  @Test
  public void keepsOnlyTheTopRows() {
    plan("SELECT a FROM t ORDER BY b LIMIT 3").fires(SortLimitToTopN.class).is("TopN(t)");
    plan("SELECT a FROM t ORDER BY b LIMIT 2, 3").is("Limit(TopN(t))");
    plan("SELECT a FROM t ORDER BY b LIMIT 100000000").skips(SortLimitToTopN.class);
  }

  @Test
  public void ranksOnlyTheTopRows() {
    String ranked =
        "SELECT * FROM (SELECT a, %s OVER (PARTITION BY b ORDER BY s) AS r FROM t) x WHERE r %s";
    plan(ranked.formatted("rank()", "< 3"))
        .fires(RankFilterToTopN.class)
        .is("Filter(Window(TopN(t)))");
    plan(ranked.formatted("row_number()", "= 1")).is("TopN(t)");
    plan(ranked.formatted("dense_rank()", "< 3")).skips(RankFilterToTopN.class);
    plan(ranked.formatted("rank()", "> 3")).skips(RankFilterToTopN.class);
  }

  @Test
  public void pushesLimitsWhereNoRowIsDropped() {
    plan("SELECT a FROM t UNION ALL SELECT a FROM u LIMIT 3")
        .fires(PushLimitDown.class)
        .is("Limit(Union(Limit(t), Limit(u)))");
    plan("SELECT u.b FROM t LEFT JOIN u ON t.a = u.a LIMIT 3").is("Limit(LEFT(Limit(t), u))");
    plan("SELECT u.b FROM t JOIN u ON t.a = u.a LIMIT 3").is("Limit(INNER(t, u))");
    plan("SELECT * FROM t WHERE a > 1 LIMIT 3").skips(PushLimitDown.class).is("Limit(Filter(t))");
  }

  @Test
  public void dropsSortsThatNothingSees() {
    plan("SELECT sum(a) FROM (SELECT a FROM t SORT BY b) x").fires(RemoveUselessSorts.class);
    plan("SELECT collect_list(a) FROM (SELECT a FROM t SORT BY b) x")
        .skips(RemoveUselessSorts.class);
  }

  @Test
  public void readsOnlyTheColumnsThatAreUsed() {
    Planned planned =
        plan("SELECT a FROM (SELECT a, rank() OVER (ORDER BY s) AS r FROM t) x")
            .fires(PruneColumns.class)
            .is("t");
    assertEquals(1, planned.all(Scan.class).get(0).output().size());
    plan("SELECT t.a FROM t LEFT JOIN (SELECT DISTINCT a FROM u) x ON t.a = x.a").is("t");
    plan("SELECT t.a FROM t LEFT JOIN u ON t.a = u.a").is("LEFT(t, u)");
    plan("SELECT * FROM t").skips(PruneColumns.class);
  }

  @Test
  public void narrowsWhatAJoinHolds() {
    Planned planned =
        plan("SELECT t.a FROM t JOIN u ON t.a = u.a WHERE u.s = 'x'").fires(NarrowInputs.class);
    assertEquals(1, planned.all(Join.class).get(0).right().output().size());
    plan("SELECT a FROM t WHERE b = 1").skips(NarrowInputs.class);
  }

  @Test
  public void mergesProjectionsUnlessWorkIsRepeated() {
    String inner = " FROM (SELECT a + 1 AS c FROM t) x";
    assertEquals(
        1, plan("SELECT c + 1" + inner).fires(MergeProjects.class).all(Project.class).size());
    assertEquals(2, plan("SELECT c * c" + inner).all(Project.class).size());
    WAREHOUSE.again(plan("SELECT c * c" + inner)).skips(MergeProjects.class);
  }

  @Test
  public void followsRenamedColumnsBack() {
    Planned renamed = plan("SELECT b FROM (SELECT a AS b FROM t UNION ALL SELECT a FROM u) x");
    assertEquals(0, renamed.all(Project.class).size());
    plan("WITH c AS (SELECT a FROM t) SELECT a FROM c").fires(InlineRenames.class);
    plan("SELECT a + 1 FROM t").skips(InlineRenames.class);
  }

  @Test
  public void flattensUnionsThatNothingStandsBetween() {
    String inner = "SELECT a FROM t UNION ALL SELECT a FROM u";
    plan("SELECT a FROM (" + inner + ") x UNION ALL SELECT a FROM v")
        .fires(FlattenUnions.class)
        .is("Union(t, u, v)");
    plan("SELECT DISTINCT a FROM (" + inner + ") x UNION ALL SELECT a FROM v")
        .skips(FlattenUnions.class);
  }

  @Test
  public void followsEmptyInputsUp() {
    plan("SELECT u.b FROM t LEFT JOIN u ON 1 = 2").fires(PruneEmptyInputs.class).is("t");
    plan("SELECT a FROM t WHERE b = NULL UNION ALL SELECT a FROM u").is("u");
    plan("SELECT b FROM t WHERE false GROUP BY b").is("Rows");
    plan("SELECT count(*) FROM t WHERE false").is("Aggregate(Rows)");
    plan("SELECT count(*) FROM t WHERE b = 1").skips(PruneEmptyInputs.class);
  }

  @Test
  public void sharesOnlyWhatIsCostlyOrVolatile() {
    String twice = " SELECT * FROM c x JOIN c y ON x.shop = y.shop";
    plan("WITH c AS " + TOTALS + " SELECT * FROM c")
        .fires(InlineSingleUsePlans.class)
        .is("Aggregate(sales)");
    plan("WITH c AS " + TOTALS + twice)
        .skips(InlineCheapPlans.class)
        .skips(InlineSingleUsePlans.class)
        .is("Aggregate(sales); INNER(SharedScan, SharedScan)");
    plan("WITH c AS (SELECT * FROM sales)" + twice)
        .fires(InlineCheapPlans.class)
        .is("INNER(sales, sales)");
    plan("WITH c AS (SELECT *, rand() AS r FROM sales)" + twice).skips(InlineCheapPlans.class);
  }

  @Test
  public void filtersASharedPlanForAllItsReaders() {
    String query =
        "WITH c AS " + TOTALS + " SELECT * FROM c x JOIN c y ON x.shop = y.shop WHERE x.day = 1";
    plan(query + " AND y.day = 2")
        .fires(PushFiltersIntoSharedPlans.class)
        .filters("(day IN (1, 2))", "(day = 1)", "(day = 2)");
    plan(query).skips(PushFiltersIntoSharedPlans.class);
  }

  @Test
  public void computesEqualAggregatesOnce() {
    String join = "SELECT * FROM %s x JOIN %s y ON x.shop = y.shop";
    plan(join.formatted(TOTALS, TOTALS))
        .fires(ShareEqualSubplans.class)
        .is("Aggregate(sales); INNER(SharedScan, SharedScan)");
    plan(join.formatted(TOTALS, TOTALS.replace("(amount)", "(item)")))
        .skips(ShareEqualSubplans.class);
  }

  @Test
  public void switchesRulesOffByName() {
    WAREHOUSE
        .planWithout("MergeFilters, SortLimitToTopN", "SELECT a FROM t ORDER BY a LIMIT 1")
        .is("Limit(Sort(t))");
    SkepException unknown =
        assertThrows(SkepException.class, () -> WAREHOUSE.planWithout("MergeFilter", "SELECT 1"));
    assertTrue(unknown.detail(), unknown.detail().contains("did you mean 'MergeFilters'"));
    assertThrows(SkepException.class, () -> WAREHOUSE.planWithout("PrunePartitions", "SELECT 1"));
  }
}
