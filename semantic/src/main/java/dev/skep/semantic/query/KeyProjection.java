package dev.skep.semantic.query;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns expressions into columns of an input, for the operators whose keys must be columns. */
final class KeyProjection {
  private final Operator input;
  private final Set<Column> available;
  private final Map<Expression, Assignment> added = new LinkedHashMap<>();

  KeyProjection(Operator input) {
    this.input = input;
    this.available = new HashSet<>(input.output());
  }

  Column column(Expression value) {
    if (value instanceof Column column && available.contains(column)) {
      return column;
    }
    return added
        .computeIfAbsent(
            value,
            unused ->
                Assignment.fresh(value instanceof Column outer ? outer.name() : "_key", value))
        .column();
  }

  /** The different columns that hold these values. */
  List<Column> columns(Collection<Expression> values) {
    return values.stream().map(this::column).distinct().toList();
  }

  /** The input with every column asked for so far. */
  Operator plan() {
    return Project.extend(List.copyOf(added.values()), input);
  }
}
