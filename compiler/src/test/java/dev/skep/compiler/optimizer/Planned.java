package dev.skep.compiler.optimizer;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.Rule;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An optimized plan, and assertions on it. */
public record Planned(QueryPlan plan, Set<String> fired) {
  Planned fires(Class<? extends Rule> rule) {
    assertTrue(
        rule.getSimpleName() + " did not fire: " + shape(), fired.contains(rule.getSimpleName()));
    return this;
  }

  Planned skips(Class<? extends Rule> rule) {
    assertFalse(rule.getSimpleName() + " fired: " + shape(), fired.contains(rule.getSimpleName()));
    return this;
  }

  /** Compares the operators without the projections; a shared plan comes first, before a ";". */
  Planned is(String shape) {
    assertEquals(shape, shape());
    return this;
  }

  /** Compares the conditions of the filters, from the root down, without the columns' ids. */
  Planned filters(String... conditions) {
    assertEquals(
        List.of(conditions),
        all(Filter.class).stream()
            .map(each -> each.condition().toString().replaceAll("#\\d+", ""))
            .toList());
    return this;
  }

  public Operator root() {
    return plan.sinks().get(0).input();
  }

  <T extends Operator> List<T> all(Class<T> kind) {
    List<Operator> nodes = new ArrayList<>();
    Trees.of(plan).forEach(tree -> tree.forEach(nodes::add));
    return nodes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  String shape() {
    return Trees.of(plan).stream().map(Planned::shape).collect(Collectors.joining("; "));
  }

  private static String shape(Operator node) {
    if (node instanceof Project project) {
      return shape(project.input());
    } else if (node instanceof Scan scan) {
      return scan.table().name().table()
          + (scan.partitions() == null ? "" : ":" + scan.partitions().size());
    }
    String name = node instanceof Join join ? join.kind().name() : node.getClass().getSimpleName();
    return node.children().isEmpty()
        ? name
        : node.children().stream()
            .map(Planned::shape)
            .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
