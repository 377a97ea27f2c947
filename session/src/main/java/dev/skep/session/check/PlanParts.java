package dev.skep.session.check;

import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.plan.QueryPlan;
import java.util.ArrayList;
import java.util.List;

/** Walks a plan as it was bound, when its subqueries are still inside expressions. */
final class PlanParts {
  private PlanParts() {}

  /**
   * @param ofExists whether to enter EXISTS, which only asks whether there is a row
   */
  static List<Operator> operators(QueryPlan plan, boolean ofExists) {
    List<Operator> all = new ArrayList<>();
    plan.shared().forEach(shared -> shared.plan().forEach(all::add));
    plan.sinks().forEach(sink -> sink.input().forEach(all::add));
    for (int i = 0; i < all.size(); i++) {
      all.get(i)
          .expressions()
          .forEach(
              expression ->
                  expression.forEach(
                      node -> {
                        if (node instanceof PlanSubquery subquery
                            && (ofExists || subquery.kind() != PlanSubquery.Kind.EXISTS)) {
                          subquery.plan().forEach(all::add);
                        }
                      }));
    }
    return all;
  }
}
