package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import java.util.List;

/** An operator with one input, whose columns it passes on unless it says otherwise. */
public sealed interface UnaryNode extends Operator
    permits Filter,
        Project,
        Aggregate,
        Expand,
        Window,
        Sort,
        TopN,
        Limit,
        Distribute,
        Generate,
        Transform {
  Operator input();

  UnaryNode withInput(Operator input);

  @Override
  default List<Column> output() {
    return input().output();
  }

  @Override
  default List<Operator> children() {
    return List.of(input());
  }

  @Override
  default Operator withChildren(List<Operator> children) {
    return withInput(children.get(0));
  }
}
