package dev.skep.session.check;

import dev.skep.exec.error.Warning;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.function.WindowFunction.Analytic;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds where rows depend on an order that nobody gave, so that two right runs may differ. */
public final class UndeterminedResults {
  private static final Set<WindowFunction> NEED_ORDER =
      Set.of(
          Analytic.LEAD,
          Analytic.LAG,
          Analytic.ROW_NUMBER,
          Analytic.NTILE,
          Analytic.FIRST_VALUE,
          Analytic.LAST_VALUE);

  private UndeterminedResults() {}

  public static List<Warning> in(QueryPlan plan) {
    List<Warning> warnings = new ArrayList<>();
    for (Operator operator : PlanParts.operators(plan, false)) {
      if (operator instanceof Window window && window.orderBy().isEmpty()) {
        for (WindowCall call : window.calls()) {
          if (NEED_ORDER.contains(call.function())) {
            String name = call.function().toString().toLowerCase(Locale.ROOT);
            warnings.add(warning(name, "add an ORDER BY to its OVER clause"));
          }
        }
      } else if (operator instanceof Limit limit
          && !plan.storedTargets().isEmpty()
          && limit.count() > 0
          && !decides(limit.input(), limit.offset() == 0 ? limit.count() : 1)) {
        warnings.add(warning("an inserted LIMIT", "LIMIT " + limit.count()));
      }
    }
    return warnings;
  }

  private static Warning warning(String what, String example) {
    return new Warning("the result of " + what + " without ORDER BY is not determined", 1, example);
  }

  /** Whether the rows come in order, or are too few for a limit to choose among them. */
  private static boolean decides(Operator input, long kept) {
    if (input instanceof Project || input instanceof Filter) {
      return decides(input.children().get(0), kept);
    } else if (input instanceof Limit inner) {
      return inner.count() <= kept || decides(inner.input(), kept);
    }
    return (input instanceof Sort sort && sort.total())
        || (input instanceof Aggregate aggregate && aggregate.keys().isEmpty())
        || (input instanceof Rows rows && rows.rows().size() <= kept);
  }
}
