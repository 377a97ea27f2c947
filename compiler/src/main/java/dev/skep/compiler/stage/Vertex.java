package dev.skep.compiler.stage;

import dev.skep.compiler.stage.VertexOperator.BroadcastJoin;
import dev.skep.semantic.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What each of a set of like tasks does: it reads an input, pushes the rows through a chain of
 * operators and gives them to an output.
 *
 * @param filters applied to the input's rows, and to its files where that can skip some
 * @param nodes by a number of operators, the logical operator whose rows have been made after them
 * @param divisible false if one task must read the whole input
 */
public record Vertex(
    VertexInput input,
    List<JoinFilter> filters,
    List<VertexOperator> operators,
    Map<Integer, Operator> nodes,
    VertexOutput output,
    boolean divisible) {

  /** The broadcasts that its filters and joins read. */
  public List<BuildSide> buildSides() {
    List<BuildSide> sides = new ArrayList<>();
    filters.forEach(filter -> sides.add(filter.side()));
    for (VertexOperator operator : operators) {
      if (operator instanceof BroadcastJoin join) {
        sides.add(join.side());
      }
    }
    return sides;
  }
}
