package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Constant rows of boxed values. A SELECT without FROM reads one row of no columns. */
public record Rows(List<Column> output, List<List<@Nullable Object>> rows) implements Operator {
  public static Rows single() {
    return new Rows(List.of(), List.of(List.of()));
  }

  public static Rows empty(List<Column> output) {
    return new Rows(output, List.of());
  }

  @Override
  public List<Operator> children() {
    return List.of();
  }

  @Override
  public Operator withChildren(List<Operator> children) {
    return this;
  }

  @Override
  public String describe() {
    return "Rows " + output + " count: " + rows.size();
  }
}
