package dev.skep.compiler.optimizer;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Union;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.ClassRule;
import org.junit.Test;

/** Statements of the sizes that generators write. */
public class LargePlansTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  private static Planned plan(String sql) {
    return WAREHOUSE.plan(sql, Settings.EMPTY);
  }

  private static String repeat(int times, String pattern, String separator) {
    return IntStream.range(0, times)
        .mapToObj(i -> pattern.replace("#", "" + i).replace("@", "" + (i + 1)))
        .collect(Collectors.joining(separator));
  }

  @Test
  public void filtersEachBranchOfALongUnion() {
    String union = repeat(500, "SELECT a, # AS branch FROM t", " UNION ALL ");
    Planned planned = plan("SELECT a FROM (" + union + ") x WHERE a > 1 AND branch >= 100");
    assertEquals(1, planned.all(Union.class).size());
    assertEquals(400, planned.all(Filter.class).size());
  }

  @Test
  public void prunesAWideTable() throws IOException {
    WAREHOUSE.table("wide", repeat(2_000, "c#:int", ","), 3, row -> repeat(2_000, "#", ","));
    String sums = repeat(1_000, "sum(x.c#)", ", ");
    Planned planned =
        plan(
            "SELECT "
                + sums
                + " FROM wide x JOIN wide y ON x.c0 = y.c1 JOIN t ON a = x.c2 WHERE x.c3 > 0");
    assertEquals(
        1_002, planned.all(Scan.class).stream().mapToInt(scan -> scan.output().size()).sum());
  }

  @Test
  public void carriesALongListAcrossAJoin() {
    Planned planned =
        plan(
            "SELECT 1 FROM t JOIN u ON t.a = u.a WHERE t.a IN ("
                + repeat(50_000, "#L", ", ")
                + ")");
    assertEquals("INNER(Filter(t), Filter(u))", planned.shape());
  }

  @Test
  public void keepsALongCaseInOnePlace() {
    String choice = "CASE " + repeat(2_000, "WHEN a = # THEN @", " ") + " END";
    assertEquals(
        "Filter(t)",
        plan("SELECT c FROM (SELECT " + choice + " AS c FROM t) x WHERE c > 1").shape());
  }

  @Test
  public void doesNotDoubleAtEachStepOfAChain() {
    String steps =
        repeat(40, "c@ AS (SELECT a + a AS a FROM c# UNION ALL SELECT a * a FROM c#)", ", ");
    Planned planned =
        plan("WITH c0 AS (SELECT a FROM t), " + steps + " SELECT a FROM c40 WHERE a > 0");
    assertTrue(planned.all(Operator.class).size() < 10_000);
  }

  @Test
  public void prunesManyPartitions() throws IOException {
    WAREHOUSE.partitioned(
        "many", IntStream.range(0, 20_000).mapToObj(i -> List.of("" + i, "x")).toList());
    assertEquals(
        "many:5000",
        plan("SELECT a FROM many WHERE p IN (" + repeat(5_000, "#", ", ") + ")").shape());
  }
}
