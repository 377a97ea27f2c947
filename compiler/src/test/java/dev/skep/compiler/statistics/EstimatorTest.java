package dev.skep.compiler.statistics;

import static org.junit.Assert.assertTrue;

import dev.skep.compiler.optimizer.SampleWarehouse;
import dev.skep.semantic.plan.QueryPlan;
import org.junit.ClassRule;
import org.junit.Test;

/** Estimates over text files that were never analyzed are within a factor of two. */
public class EstimatorTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  private static void assertRows(double expected, String sql) {
    QueryPlan plan = WAREHOUSE.plan(sql).plan();
    double rows = new Estimator(WAREHOUSE.files(), plan.shared()).rows(plan.sinks().get(0).input());
    assertTrue(rows + " for " + sql, rows > expected / 2 && rows < expected * 2);
  }

  @Test
  public void estimatesFilters() {
    assertRows(120_000, "SELECT * FROM sales");
    assertRows(120_000 / 21.0, "SELECT * FROM sales WHERE shop = 3");
    assertRows(4_000, "SELECT * FROM sales WHERE day BETWEEN 100 AND 109");
    assertRows(60, "SELECT * FROM items WHERE kind IN (1, 2, 3)");
  }

  @Test
  public void estimatesJoins() {
    assertRows(120_000, "SELECT * FROM sales JOIN items ON item = id");
    assertRows(1_200, "SELECT * FROM sales JOIN items ON item = id WHERE kind = 1");
    assertRows(1_200, "SELECT * FROM sales WHERE item IN (SELECT id FROM items WHERE kind = 1)");
    assertRows(1_000, "SELECT * FROM t JOIN u ON t.b = u.b");
  }

  @Test
  public void estimatesGroups() {
    assertRows(21, "SELECT DISTINCT shop FROM sales");
    assertRows(2_000, "SELECT DISTINCT name, kind FROM sales JOIN items ON item = id");
  }
}
