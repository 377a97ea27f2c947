package dev.skep.compiler.codegen;

import dev.skep.exec.hash.GroupState;
import dev.skep.exec.hash.StateInput;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An aggregate's keys, arguments and filters as the columns of a batch, each once. */
public final class GroupArguments {
  private final List<Column> columns = new ArrayList<>();
  private final List<Assignment> computed = new ArrayList<>();
  private final List<StateInput> inputs = new ArrayList<>();
  private final Map<Expression, Integer> places = new HashMap<>();

  GroupArguments(Aggregate aggregate, List<GroupState> states) {
    aggregate.keys().forEach(this::place);
    for (int i = 0; i < states.size(); i++) {
      inputs.add(input(aggregate.calls().get(i), states.get(i)));
    }
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  /** In an order in which each may use those before it. */
  List<Assignment> computed() {
    return List.copyOf(computed);
  }

  List<StateInput> inputs() {
    return List.copyOf(inputs);
  }

  private StateInput input(AggregateCall call, GroupState state) {
    int filter = call.filter().equals(Literal.TRUE) ? StateInput.NONE : place(call.filter());
    boolean takesConstants =
        state.kind() == GroupState.Kind.COUNT || state.kind() == GroupState.Kind.ACCUMULATOR;
    List<Integer> arguments = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      if (takesConstants && state.constants().containsKey(arguments.size())) {
        arguments.add(StateInput.NONE);
      } else if (filter == StateInput.NONE || argument instanceof Column) {
        arguments.add(place(argument));
      } else {
        // The filter may be what keeps the argument from failing.
        Literal otherwise = Literal.nullOf(argument.type());
        arguments.add(place(Case.ifElse(columns.get(filter), argument, otherwise)));
      }
    }
    return new StateInput(List.copyOf(arguments), filter);
  }

  private int place(Expression value) {
    Integer known = places.get(value);
    if (known != null && value.deterministic()) {
      return known;
    }
    if (value instanceof Column column) {
      columns.add(column);
    } else {
      Assignment assignment = Assignment.fresh("argument", value);
      computed.add(assignment);
      columns.add(assignment.column());
    }
    places.put(value, columns.size() - 1);
    return columns.size() - 1;
  }
}
