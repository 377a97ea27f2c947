package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Union;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A union takes over the branches of the unions among its branches.
 *
 * <pre>
 * Union            Union
 *   Union    =>      x
 *     x              y
 *     y              z
 *   z
 * </pre>
 */
public final class FlattenUnions implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Union union)
        || union.children().stream().noneMatch(Union.class::isInstance)) {
      return node;
    }
    Union flat = new Union(union.output(), new ArrayList<>(), new ArrayList<>());
    add(union, union.output(), flat);
    return flat;
  }

  private static void add(Operator branch, List<Column> columns, Union flat) {
    if (branch instanceof Union inner) {
      for (int i = 0; i < inner.children().size(); i++) {
        Map<Column, Column> sources = Columns.zip(inner.output(), inner.sources().get(i));
        add(inner.children().get(i), columns.stream().map(sources::get).toList(), flat);
      }
    } else {
      flat.children().add(branch);
      flat.sources().add(columns);
    }
  }
}
