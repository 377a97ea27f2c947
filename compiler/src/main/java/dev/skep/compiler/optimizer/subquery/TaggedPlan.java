package dev.skep.compiler.optimizer.subquery;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A subquery computed for all outer rows at once. For each combination of values that the outer
 * columns take, the rows tagged with it are exactly those that the subquery gives for it. Rows with
 * other tags may be present too; they find no partner.
 *
 * @param tags by outer column
 */
record TaggedPlan(Operator plan, Map<Column, Tag> tags) {
  /** The column that holds an outer column's value. */
  record Tag(Column column, boolean nullable) {}

  TaggedPlan with(Operator other) {
    return new TaggedPlan(other, tags);
  }

  Column tag(Column outer) {
    return Objects.requireNonNull(tags.get(outer)).column();
  }

  List<Column> tagColumns() {
    return tags.values().stream().map(Tag::column).toList();
  }

  /** An expression with the tags in place of the outer columns. */
  Expression bind(Expression expression) {
    return expression.transformUp(
        part -> part instanceof Column column && tags.containsKey(column) ? tag(column) : part);
  }

  /** Whether a row's tag for an outer column has some value. */
  Expression matches(Column outer, Column value) {
    Tag tag = Objects.requireNonNull(tags.get(outer));
    return new Comparison(
        tag.nullable ? Comparison.Kind.NULL_SAFE_EQUAL : Comparison.Kind.EQUAL, value, tag.column);
  }

  /** Joins rows that agree in their common tags. The result has both sides' tags, these first. */
  TaggedPlan join(Join.Kind kind, TaggedPlan right, Expression condition, @Nullable Column mark) {
    Map<Column, Tag> both = new LinkedHashMap<>(tags);
    List<Expression> terms = new ArrayList<>();
    right.tags.forEach(
        (outer, tag) -> {
          Tag own = both.putIfAbsent(outer, tag);
          if (own != null) {
            terms.add(own.nullable ? right.matches(outer, own.column) : matches(outer, tag.column));
          }
        });
    terms.add(new TaggedPlan(plan, both).bind(condition));
    return new TaggedPlan(new Join(kind, plan, right.plan, Expressions.and(terms), mark), both);
  }
}
