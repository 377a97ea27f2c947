package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Rows that are computed once and read in several places: a CTE, or the source of a multi-insert.
 * The plan uses no outer columns, and its id is unique in the process.
 */
public record SharedPlan(int id, String name, Operator plan) {
  private static final AtomicInteger NEXT_ID = new AtomicInteger(1);

  public static SharedPlan fresh(String name, Operator plan) {
    return new SharedPlan(NEXT_ID.getAndIncrement(), name, plan);
  }

  public SharedScan newScan() {
    List<Column> sources = plan.output();
    return new SharedScan(id, sources.stream().map(Column::renewed).toList(), sources);
  }
}
