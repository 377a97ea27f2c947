package dev.skep.compiler.explain;

import dev.skep.compiler.statistics.Estimator;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.Sink;
import java.util.ArrayList;
import java.util.List;

/** An optimized plan as indented trees, each operator with the rows that it is expected to give. */
public final class PlanText {
  private final Estimator estimator;
  private final List<String> lines = new ArrayList<>();

  private PlanText(Estimator estimator) {
    this.estimator = estimator;
  }

  public static List<String> lines(QueryPlan plan, Estimator estimator) {
    PlanText text = new PlanText(estimator);
    for (SharedPlan shared : plan.shared()) {
      text.lines.add("Shared " + shared.id() + " " + shared.name());
      text.add(shared.plan(), "  ");
    }
    for (Sink sink : plan.sinks()) {
      text.lines.add(sink.target().describe() + " " + sink.columns());
      text.add(sink.input(), "  ");
    }
    return text.lines;
  }

  private void add(Operator operator, String indent) {
    long rows = Math.round(estimator.rows(operator));
    lines.add(indent + operator.describe() + "  (about " + Figures.rows(rows) + ")");
    operator.children().forEach(child -> add(child, indent + "  "));
  }
}
