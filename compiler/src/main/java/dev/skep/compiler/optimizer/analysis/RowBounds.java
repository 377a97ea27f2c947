package dev.skep.compiler.optimizer.analysis;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.JoinKeys;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.plan.UnaryNode;
import dev.skep.semantic.plan.Window;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is certain about the number of an operator's rows. */
public final class RowBounds {
  private RowBounds() {}

  public static boolean isEmpty(Operator node) {
    return node instanceof Rows rows && rows.rows().isEmpty();
  }

  public static boolean exactlyOne(Operator node) {
    if (node instanceof Project || node instanceof Sort || node instanceof Window) {
      return exactlyOne(((UnaryNode) node).input());
    } else if (node instanceof Join join) {
      return join.kind() == Join.Kind.SINGLE && exactlyOne(join.left());
    }
    return (node instanceof Rows rows && rows.rows().size() == 1)
        || (node instanceof Aggregate aggregate && aggregate.keys().isEmpty());
  }

  /** Whether there are at most {@code count} rows, which is at least one. */
  public static boolean atMost(long count, Operator node) {
    if (node instanceof Limit limit) {
      return limit.count() <= count || atMost(count, limit.input());
    } else if (node instanceof TopN top) {
      return top.partitionBy().isEmpty() && !top.withTies() && top.count() <= count;
    } else if (node instanceof Aggregate aggregate) {
      return aggregate.keys().isEmpty();
    } else if (node instanceof Rows rows) {
      return rows.rows().size() <= count;
    }
    Operator source = sourceOfEachRow(node);
    return source != null && atMost(count, source);
  }

  /** Whether no two rows agree in all of some columns, with NULL equal to NULL. */
  public static boolean isUnique(Operator node, Set<Column> columns) {
    if (node instanceof Aggregate aggregate) {
      return columns.containsAll(aggregate.keys());
    }
    Operator source = sourceOfEachRow(node);
    return source != null ? isUnique(source, columns) : atMost(1, node);
  }

  /** Whether no left row of a join can match two right rows. */
  public static boolean matchesOnce(Join join) {
    Set<Column> right = Columns.output(join.right());
    // A constant pins a right column as well as a left row's value does.
    JoinKeys keys =
        JoinKeys.of(
            join.condition(),
            operand -> Collections.disjoint(right, operand.columns()),
            operand -> operand instanceof Column column && right.contains(column));
    Set<Column> pinned = new HashSet<>();
    keys.equalities().forEach(key -> pinned.add((Column) key.right()));
    return isUnique(join.right(), pinned);
  }

  /** The input of which an operator gives each row at most once, and no other rows. */
  private static @Nullable Operator sourceOfEachRow(Operator node) {
    if (node instanceof Join join) {
      return !join.kind().outputsRight() || join.kind() == Join.Kind.SINGLE ? join.left() : null;
    }
    boolean makesRows =
        node instanceof Aggregate
            || node instanceof Expand
            || node instanceof Generate
            || node instanceof Transform;
    return !makesRows && node instanceof UnaryNode unary ? unary.input() : null;
  }
}
