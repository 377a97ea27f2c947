package dev.skep.compiler.codegen;

import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupState;
import dev.skep.exec.hash.GroupTable;
import dev.skep.exec.kernel.FinalAggregation;
import dev.skep.exec.kernel.HashAggregation;
import dev.skep.exec.kernel.KernelOutput;
import dev.skep.exec.kernel.PartialAggregation;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Operator;
import java.util.List;
import java.util.Set;

/**
 * One half of a hash aggregation, which ends its loop. The partial half turns rows into partial
 * states; the final half merges those, and takes exactly the partial half's output.
 *
 * @param partials the column of each call's partial state
 */
public record GroupOperator(
    Aggregate aggregate, GroupLayout layout, List<Column> partials, boolean isFinal)
    implements PipelineOperator {
  public static GroupOperator partial(Aggregate aggregate) {
    List<GroupState> states =
        aggregate.calls().stream()
            .map(call -> GroupState.of(call.function(), Literal.constantsAmong(call.arguments())))
            .toList();
    List<Column> partials =
        states.stream()
            .map(state -> Column.fresh("partial_" + state.function().name(), state.partialType()))
            .toList();
    return new GroupOperator(
        aggregate, new GroupLayout(Column.types(aggregate.keys()), states), partials, false);
  }

  public GroupOperator finalHalf() {
    return new GroupOperator(aggregate, layout, partials, true);
  }

  public List<Column> output() {
    return isFinal ? aggregate.output() : partialOutput();
  }

  List<Column> partialOutput() {
    return Operator.concat(aggregate.keys(), partials);
  }

  @Override
  public Set<Column> needs(Set<Column> output) {
    return PipelineOperator.passedAndUsed(
        Set.of(),
        List.of(),
        isFinal ? partialOutput() : Operator.concat(aggregate.keys(), aggregate.expressions()));
  }

  @Override
  public String describe() {
    return isFinal ? "FinalAggregate by " + aggregate.keys() : "Partial" + aggregate.describe();
  }

  /** Generates the code that adds the row to its group. */
  KernelOutput.Factory consume(Row row, String terminal) {
    Code code = row.code();
    String grouping =
        code.hoist(
            HashAggregation.class,
            "grouping",
            "(" + code.name(HashAggregation.class) + ") " + terminal);
    String table = code.hoist(GroupTable.class, "groups", grouping + ".table");
    code.when(table + ".full", () -> code.line(grouping + ".makeRoom();"));
    GroupEntry entry = GroupEntry.find(code, table, layout, row.evaluateAll(aggregate.keys()));
    StateUpdates updates = new StateUpdates(code, entry, layout);
    for (int i = 0; i < partials.size(); i++) {
      int state = i;
      AggregateCall call = aggregate.calls().get(i);
      if (isFinal) {
        updates.merge(state, row.column(partials.get(i)));
      } else {
        code.when(
            row.test(call.filter()), () -> updates.add(state, row.evaluateAll(call.arguments())));
      }
    }
    updates.finish();
    return isFinal
        ? new FinalAggregation.Plan(layout)
        : new PartialAggregation.Plan(layout, aggregate.seeds());
  }
}
