package dev.skep.compiler.codegen;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Expand;
import java.util.List;
import java.util.Set;

/** Passes each row on once per projection, as grouping sets need. */
public record ExpandOperator(Expand expand) implements StreamingOperator {
  @Override
  public void consume(Row row, Runnable downstream) {
    Code code = row.code();
    List<Column> added = expand.added();
    // Loaded ahead of the loop, so that the projections share them.
    expand.expressions().stream()
        .flatMap(expression -> expression.columns().stream())
        .distinct()
        .forEach(row::column);
    String turn = code.declare(int.class, "projection", "0");
    code.loop(
        turn + " < " + expand.projections().size(),
        () -> {
          List<Value> values =
              added.stream().map(column -> Value.declare(code, column.type())).toList();
          for (int number = 0; number < expand.projections().size(); number++) {
            List<Expression> projection = expand.projections().get(number);
            code.when(
                turn + " == " + number,
                () -> {
                  for (int i = 0; i < added.size(); i++) {
                    Value value = row.evaluate(projection.get(i));
                    if (!value.isNull().equals(Logic.TRUE)) {
                      values.get(i).assign(code, value);
                    }
                  }
                });
          }
          for (int i = 0; i < added.size(); i++) {
            row.define(added.get(i), values.get(i));
          }
          downstream.run();
          code.line(turn + "++;");
        });
  }

  @Override
  public Set<Column> needs(Set<Column> output) {
    return PipelineOperator.passedAndUsed(output, expand.added(), expand.expressions());
  }

  @Override
  public String describe() {
    return expand.describe();
  }
}
