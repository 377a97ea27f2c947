package dev.skep.compiler.optimizer;

import static org.junit.Assert.assertEquals;

import dev.skep.compiler.optimizer.expression.FactorDisjunctions;
import dev.skep.compiler.optimizer.expression.FoldConstants;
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
import dev.skep.compiler.optimizer.prune.PruneFiles;
import dev.skep.compiler.optimizer.prune.PrunePartitions;
import dev.skep.semantic.plan.Filter;
import org.junit.ClassRule;
import org.junit.Test;

/** The rules that simplify expressions and move filters. */
public class FilterRulesTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  private static Planned plan(String sql) {
    return WAREHOUSE.plan(sql);
  }

  private static Planned where(String condition) {
    return plan("SELECT a FROM t WHERE " + condition);
  }

  @Test
  public void foldsConstantsThatAreDeterministic() {
    plan("SELECT a FROM (SELECT a, 2 AS two FROM t) x WHERE a = two + 1")
        .fires(FoldConstants.class)
        .filters("(a = 3)");
    where("rand() < 0.5D").skips(FoldConstants.class);
  }

  @Test
  public void simplifiesLogic() {
    where("NOT (a < 1 OR NOT a < 9)").fires(SimplifyLogic.class).filters("((a >= 1) AND (a < 9))");
    where("a > 1 AND a > 1").filters("(a > 1)");
    where("rand() < 0.5D AND rand() < 0.5D").skips(SimplifyLogic.class);
  }

  @Test
  public void gathersEqualitiesIntoAList() {
    where("a = 1 OR 2 = a OR a IN (2, 3)")
        .fires(SimplifyComparisons.class)
        .filters("(a IN (1, 2, 3))");
    where("a = 1 OR b = 2").skips(SimplifyComparisons.class);
  }

  @Test
  public void dropsBranchesThatCannotBeChosen() {
    where("CASE WHEN 1 = 2 THEN b ELSE coalesce(NULL, a) END = 1")
        .fires(SimplifyChoices.class)
        .filters("(a = 1)");
    where("coalesce(a, 0) = 1").skips(SimplifyChoices.class);
  }

  @Test
  public void factorsAnOrButKeepsGuardsFirst() {
    plan("SELECT 1 FROM t, u WHERE t.a = u.a AND t.b < u.b OR t.a = u.a AND t.s < u.s")
        .fires(FactorDisjunctions.class);
    where("a = 1 AND CAST(s AS int) = 1 OR b = 1 AND CAST(s AS int) = 1")
        .skips(FactorDisjunctions.class);
  }

  @Test
  public void unwrapsCastsThatLoseNothing() {
    where("CAST(a AS bigint) < 5L").fires(UnwrapCasts.class).filters("(a < 5)");
    where("a < 5.5").skips(UnwrapCasts.class);
    where("a < 5000000000").skips(UnwrapCasts.class);
    where("CAST(a AS tinyint) = 5Y").skips(UnwrapCasts.class);
  }

  @Test
  public void mergesFiltersUnlessTheInnerIsVolatile() {
    plan("SELECT * FROM (SELECT * FROM t WHERE a > 1) x WHERE b < 2")
        .fires(MergeFilters.class)
        .is("Filter(t)");
    plan("SELECT * FROM (SELECT * FROM t WHERE rand() < 0.5) x WHERE b < 2")
        .skips(MergeFilters.class)
        .is("Filter(Filter(t))");
  }

  @Test
  public void pushesThroughProjectionsThatAreDeterministic() {
    plan("SELECT c FROM (SELECT a + 1 AS c FROM t) x WHERE c > 1")
        .fires(PushFilterThroughProject.class);
    Planned random =
        plan("SELECT c FROM (SELECT rand() AS c FROM t) x WHERE c > 0.5D").filters("(c > 0.5)");
    WAREHOUSE.again(random).skips(PushFilterThroughProject.class);
  }

  @Test
  public void pushesIntoEachBranchOfAUnion() {
    String union = "SELECT * FROM (SELECT a FROM t UNION ALL SELECT b FROM u) x WHERE ";
    plan(union + "a > 1").fires(PushFilterThroughUnion.class).filters("(a > 1)", "(b > 1)");
    plan(union + "rand() < 0.5").skips(PushFilterThroughUnion.class).is("Filter(Union(t, u))");
  }

  @Test
  public void pushesOnlyWholeGroupsAndPartitions() {
    plan("SELECT b FROM t GROUP BY b HAVING b > 1 AND count(*) > 1")
        .fires(PushFilterDown.class)
        .is("Filter(Aggregate(Filter(t)))");
    plan("SELECT b FROM t GROUP BY ROLLUP (b) HAVING b IS NULL").skips(PushFilterDown.class);
    String window =
        "SELECT * FROM (SELECT a, b, sum(a) OVER (PARTITION BY b) AS w FROM t) x WHERE ";
    plan(window + "b = 1").is("Window(Filter(t))");
    plan(window + "a = 1").is("Filter(Window(t))");
    plan("SELECT * FROM (SELECT a FROM t LIMIT 3) x WHERE a = 1").is("Filter(Limit(t))");
  }

  @Test
  public void pushesToTheRightSideOfEachJoin() {
    String left = "SELECT t.a, u.b FROM t LEFT JOIN u ON t.a = u.a ";
    plan(left + "WHERE t.b = 1").fires(PushFilterIntoJoin.class).is("LEFT(Filter(t), u)");
    plan(left + "WHERE u.b IS NULL").skips(PushFilterIntoJoin.class).is("Filter(LEFT(t, u))");
    plan(left + "AND u.b = 1").fires(PushJoinCondition.class).is("LEFT(t, Filter(u))");
    plan(left + "AND t.b = 1").skips(PushJoinCondition.class).is("LEFT(t, u)");
    plan("SELECT t.a FROM t LEFT ANTI JOIN u ON t.a = u.a AND t.b = 1").is("ANTI(t, u)");
  }

  @Test
  public void infersFiltersAcrossEqualities() {
    plan("SELECT 1 FROM t JOIN u ON t.a = u.a JOIN v ON u.a = v.b WHERE v.b < 5")
        .fires(InferJoinFilters.class);
    assertEquals(
        3,
        plan("SELECT 1 FROM t, u, v WHERE t.a = u.a AND u.a = v.b AND v.b < 5")
            .all(Filter.class)
            .size());
    plan("SELECT u.b FROM t LEFT JOIN u ON t.a = u.a WHERE t.a < 5")
        .is("LEFT(Filter(t), Filter(u))");
    plan("SELECT u.b FROM t LEFT JOIN u ON t.a = u.a AND u.a < 5").skips(InferJoinFilters.class);
  }

  @Test
  public void infersAFilterForEachTableFromAnOr() {
    String join = "SELECT 1 FROM t JOIN u ON t.a = u.a WHERE t.b = 1 AND u.b = 2 OR ";
    plan(join + "t.b = 3 AND u.b = 4")
        .fires(InferFiltersFromOr.class)
        .filters("(b IN (1, 3))", "(b IN (2, 4))");
    plan(join + "t.b = u.b").skips(InferFiltersFromOr.class);
  }

  @Test
  public void ordersTermsButKeepsGuardsFirst() {
    where("s LIKE '%1%' AND a = 5").fires(OrderConjuncts.class);
    where("s <> 's1' AND CAST(s AS int) = 5").skips(OrderConjuncts.class);
  }

  @Test
  public void prunesFilesWhereATableRecordsThem() {
    plan("SELECT b FROM lake WHERE a > 5 AND hash(b) = 1")
        .fires(PruneFiles.class)
        .is("Filter(lake)");
    plan("SELECT b FROM lake WHERE a > 5 OR hash(b) = 1").skips(PruneFiles.class);
    plan("SELECT b FROM columnar WHERE a > 5").skips(PruneFiles.class);
  }

  @Test
  public void prunesPartitions() {
    plan("SELECT a FROM parted WHERE p > 2").fires(PrunePartitions.class).is("parted:2");
    plan("SELECT a FROM parted WHERE p = 1 AND a = 1 OR q = 'y'").is("Filter(parted:2)");
    plan("SELECT a FROM parted WHERE p = 1 AND rand() < 0.5").is("Filter(parted:1)");
    plan("SELECT a FROM parted WHERE p = 4").is("Rows");
    plan("SELECT t.b FROM parted JOIN t ON p = t.a WHERE t.a = 2").is("INNER(parted:1, Filter(t))");
    plan("SELECT a FROM parted WHERE p = 1 OR a = 1").skips(PrunePartitions.class);
    WAREHOUSE.planWithout("all", "SELECT a FROM parted WHERE p = 1").is("parted:1");
  }
}
