package dev.skep.compiler.stage.planner;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.SortKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a fragment's rows lie across its tasks.
 *
 * @param hashedBy sets of columns; rows that agree on one set are in one task
 * @param order of the rows within each task
 */
record Distribution(Tasks tasks, List<Set<Column>> hashedBy, List<SortKey> order) {
  static final Distribution ARBITRARY = new Distribution(Tasks.MANY, List.of(), List.of());
  static final Distribution SINGLE = new Distribution(Tasks.ONE, List.of(), List.of());
  static final Distribution IN_CLIENT = new Distribution(Tasks.ONE_IN_CLIENT, List.of(), List.of());

  enum Tasks {
    MANY,
    ONE,
    ONE_IN_CLIENT
  }

  static Distribution hashed(List<List<Column>> alternatives) {
    return new Distribution(Tasks.MANY, alternatives.stream().map(Set::copyOf).toList(), List.of());
  }

  boolean isSingle() {
    return tasks != Tasks.MANY;
  }

  /** Whether rows with equal keys are in one task. */
  boolean groups(List<Column> keys) {
    return isSingle() || hashedBy.stream().anyMatch(Set.copyOf(keys)::containsAll);
  }

  boolean isOrderedBy(List<SortKey> keys) {
    return keys.size() <= order.size() && order.subList(0, keys.size()).equals(keys);
  }

  Distribution orderedBy(List<SortKey> keys) {
    return new Distribution(tasks, hashedBy, keys);
  }

  /** The same, known under the names that a projection gives too. */
  Distribution renamed(List<Assignment> assignments) {
    Map<Expression, Column> names = new HashMap<>();
    assignments.forEach(assignment -> names.putIfAbsent(assignment.value(), assignment.column()));
    Stream<Set<Column>> renamed =
        hashedBy.stream()
            .map(
                set ->
                    set.stream()
                        .map(column -> names.getOrDefault(column, column))
                        .collect(Collectors.toSet()));
    return new Distribution(
        tasks, Stream.concat(hashedBy.stream(), renamed).distinct().toList(), order);
  }
}
