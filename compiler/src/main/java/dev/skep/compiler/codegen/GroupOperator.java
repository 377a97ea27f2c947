package dev.skep.compiler.codegen;

import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupState;
import dev.skep.exec.kernel.FinalAggregation;
import dev.skep.exec.kernel.PartialAggregation;
import dev.skep.exec.task.Step;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import java.util.List;
import java.util.Set;

/**
 * One half of a hash aggregation. The partial half turns rows into partial states, and has the loop
 * before it compute its arguments; the final half merges the states, and needs no generated code.
 *
 * @param partials the column of each call's partial state
 * @param reduces as in {@link PartialAggregation.Plan}
 */
public record GroupOperator(
    Aggregate aggregate,
    GroupLayout layout,
    GroupArguments arguments,
    List<Column> partials,
    boolean reduces,
    boolean isFinal)
    implements PipelineOperator {
  public static GroupOperator partial(Aggregate aggregate) {
    return partial(aggregate, false);
  }

  public static GroupOperator partial(Aggregate aggregate, boolean reduces) {
    List<GroupState> states =
        aggregate.calls().stream()
            .map(call -> GroupState.of(call.function(), Literal.constantsAmong(call.arguments())))
            .toList();
    List<Column> partials =
        states.stream()
            .map(state -> Column.fresh("partial_" + state.function().name(), state.partialType()))
            .toList();
    GroupLayout layout = new GroupLayout(Column.types(aggregate.keys()), states);
    return new GroupOperator(
        aggregate, layout, new GroupArguments(aggregate, states), partials, reduces, false);
  }

  public GroupOperator finalHalf() {
    return new GroupOperator(aggregate, layout, arguments, partials, reduces, true);
  }

  public List<Column> output() {
    return isFinal ? aggregate.output() : partialOutput();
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

  /** The columns of the batches that it takes. */
  List<Column> input() {
    return isFinal ? partialOutput() : arguments.columns();
  }

  /** Those of the {@link #input} that the loop before it must compute. */
  List<Assignment> computed() {
    return isFinal ? List.of() : arguments.computed();
  }

  Step step(Step next) {
    return isFinal
        ? new FinalAggregation.Plan(layout, next)
        : new PartialAggregation.Plan(layout, arguments.inputs(), aggregate.seeds(), reduces, next);
  }

  private List<Column> partialOutput() {
    return Operator.concat(aggregate.keys(), partials);
  }
}
