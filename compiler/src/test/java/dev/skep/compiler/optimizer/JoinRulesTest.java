package dev.skep.compiler.optimizer;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.join.MarkToSemiJoin;
import dev.skep.compiler.optimizer.join.OuterToAntiJoin;
import dev.skep.compiler.optimizer.join.OuterToInnerJoin;
import dev.skep.compiler.optimizer.join.ReorderJoins;
import dev.skep.compiler.optimizer.join.SimplifyJoins;
import dev.skep.compiler.optimizer.subquery.DecorrelateSubqueries;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Join;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.ClassRule;
import org.junit.Test;

/** The rules that turn subqueries into joins and that change and order joins. */
public class JoinRulesTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  private static Planned plan(String sql) {
    return WAREHOUSE.plan(sql);
  }

  private static Planned where(String condition) {
    return plan("SELECT a FROM t WHERE " + condition);
  }

  @Test
  public void makesSemiAndAntiJoinsOfFilteringSubqueries() {
    where("a IN (SELECT b FROM u)")
        .fires(DecorrelateSubqueries.class)
        .fires(MarkToSemiJoin.class)
        .is("SEMI(t, u)");
    where("NOT EXISTS (SELECT 1 FROM u WHERE u.a = t.a AND u.b < t.b)").is("ANTI(t, u)");
    where("b = 1 OR a IN (SELECT b FROM u)").skips(MarkToSemiJoin.class).is("Filter(MARK(t, u))");
    where("b = 1").skips(DecorrelateSubqueries.class);
  }

  @Test
  public void joinsTheOperandOfBetweenOnce() {
    where("(SELECT max(b) FROM u WHERE u.a = t.a) BETWEEN a AND b")
        .is("INNER(t, Aggregate(Filter(u)))");
  }

  @Test
  public void keepsNotInAHashJoin() {
    List<Join> joins = where("a NOT IN (SELECT b FROM u)").all(Join.class);
    Join anti =
        joins.stream().filter(join -> join.kind() == Join.Kind.ANTI).findFirst().orElseThrow();
    assertFalse(Conditions.equalities(anti.condition()).isEmpty());
  }

  @Test
  public void comparesWithAllThroughTheExtremes() {
    where("a > ALL (SELECT b FROM u)").is("INNER(t, Filter(Aggregate(u)))");
  }

  @Test
  public void needsTheDomainOnlyWithoutEqualities() {
    where("b > (SELECT max(b) FROM u WHERE u.a = t.a + 1)").is("INNER(t, Aggregate(Filter(u)))");
    where("b > (SELECT count(*) FROM u WHERE u.a = t.a)")
        .is("Filter(LEFT(t, Aggregate(Filter(u))))");
    where("b > (SELECT max(b) FROM u WHERE u.a < t.a)")
        .is("INNER(t, Aggregate(INNER(u, Aggregate(t))))");
  }

  @Test
  public void checksAScalarSubqueryUnlessItCannotHaveTwoRows() {
    plan("SELECT (SELECT b FROM u WHERE u.a = t.a) FROM t")
        .skips(SimplifyJoins.class)
        .is("SINGLE(t, u)");
    plan("SELECT (SELECT sum(b) FROM u WHERE u.a = t.a GROUP BY u.a) FROM t")
        .fires(SimplifyJoins.class)
        .is("LEFT(t, Aggregate(Filter(u)))");
    where("EXISTS (SELECT 1 FROM u)").is("SEMI(t, Limit(u))");
  }

  @Test
  public void joinsASubqueryOfAnOuterJoinToTheSideThatItUses() {
    plan("SELECT t.a, u.a FROM t FULL JOIN u ON t.a = u.a AND u.b IN (SELECT b FROM v)")
        .is("FULL(t, MARK(u, v))");
  }

  @Test
  public void makesOuterJoinsInnerUnderConditionsThatRejectNulls() {
    String full = "SELECT t.a, u.a FROM t FULL JOIN u ON t.a = u.a ";
    plan(full + "WHERE t.b + 1 > 2").fires(OuterToInnerJoin.class).is("LEFT(Filter(t), u)");
    plan(full + "WHERE coalesce(t.b, 0) > 0").is("LEFT(Filter(t), u)");
    plan(full + "WHERE t.b < u.b").is("INNER(t, u)");
    plan(full + "WHERE coalesce(t.b, 1) = 1").skips(OuterToInnerJoin.class);
    plan(full + "WHERE t.b = 1 OR u.b = 1").skips(OuterToInnerJoin.class);
    plan(full + "LEFT ANTI JOIN v ON v.a = t.b").skips(OuterToInnerJoin.class);
  }

  @Test
  public void makesAnAntiJoinOfATestForPadding() {
    String left = "SELECT t.a FROM t LEFT JOIN u ON t.a = u.a ";
    plan(left + "WHERE u.a IS NULL").fires(OuterToAntiJoin.class).is("ANTI(t, u)");
    plan(left + "WHERE u.b IS NULL").skips(OuterToAntiJoin.class);
  }

  @Test
  public void joinsTheMostSelectiveTableFirstAndAvoidsCrossJoins() {
    String star =
        "SELECT amount FROM shops s, items i, days d, sales"
            + " WHERE s.id = shop AND i.id = item AND d.id = day AND season = 1 AND ";
    plan(star + "kind = 1")
        .fires(ReorderJoins.class)
        .is("INNER(INNER(INNER(sales, Filter(items)), Filter(days)), shops)");
    plan("SELECT 1 FROM t JOIN u ON t.a = u.a").skips(ReorderJoins.class);
  }

  @Test
  public void movesSemiJoinsEarlyAndLeftJoinsLate() {
    plan("SELECT amount FROM sales JOIN items i ON i.id = item WHERE kind IN (SELECT a FROM t WHERE b = 1)")
        .is("INNER(sales, SEMI(items, Filter(t)))");
    plan("SELECT city FROM sales LEFT JOIN shops s ON s.id = shop JOIN items i ON i.id = item WHERE kind = 1")
        .is("LEFT(INNER(sales, Filter(items)), shops)");
  }

  @Test
  public void ordersMoreTablesThanFitOneSearch() {
    String joins =
        IntStream.range(1, 80)
            .mapToObj(i -> " JOIN t t%d ON t%d.a = t%d.b".formatted(i, i, i - 1))
            .collect(Collectors.joining());
    List<Join> planned = plan("SELECT 1 FROM t t0" + joins).all(Join.class);
    assertEquals(79, planned.size());
    assertTrue(planned.stream().noneMatch(join -> join.condition().equals(Literal.TRUE)));
  }
}
