package dev.skep.compiler.optimizer.subquery;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.subquery.TaggedPlan.Tag;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.WindowFrame;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Distribute;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.JoinKeys;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.plan.UnaryNode;
import dev.skep.semantic.plan.Union;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Pushes the dependence on outer rows down a subquery until nothing below uses an outer column.
 * There the outer values come from an equality with an inner value, or else from a join with their
 * domain. Above, each operator works per tag: tags become group keys, partition keys and join keys.
 */
final class DependentJoin {
  private final OuterRows outerRows;
  private final Set<Column> outer;

  DependentJoin(OuterRows outerRows) {
    this.outerRows = outerRows;
    this.outer = Columns.output(outerRows.plan());
  }

  TaggedPlan pushInto(Operator node) {
    if (outerAmong(Columns.free(node)).isEmpty()) {
      return new TaggedPlan(node, Map.of());
    } else if (node instanceof Filter filter) {
      return filter(pushInto(filter.input()), filter.condition());
    } else if (node instanceof Join join) {
      return join(join);
    } else if (node instanceof Union union) {
      return union(union);
    } else if (node instanceof Limit limit) {
      return limit(limit);
    } else if (node instanceof Transform) {
      throw ErrorCode.UNSUPPORTED.raise("TRANSFORM over correlated rows in a subquery");
    }
    TaggedPlan input = tagged(pushInto(((UnaryNode) node).input()), Columns.inExpressions(node));
    Operator bound = node.mapExpressions(input::bind).withChildren(List.of(input.plan()));
    if (bound instanceof Project project) {
      return input.with(widened(project, input.plan()));
    } else if (bound instanceof Aggregate aggregate) {
      return aggregate(aggregate, input);
    } else if (bound instanceof Window window) {
      List<Column> partitionBy = Operator.concat(input.tagColumns(), window.partitionBy());
      return input.with(new Window(partitionBy, window.orderBy(), window.calls(), input.plan()));
    }
    return bound instanceof Sort || bound instanceof Distribute ? input : input.with(bound);
  }

  /** What a projection computes, beside all columns of another input. */
  static Operator widened(Project project, Operator input) {
    return Project.extend(
        project.assignments().stream().filter(each -> !each.isIdentity()).toList(), input);
  }

  private TaggedPlan filter(TaggedPlan input, Expression condition) {
    Set<Column> missing = outerAmong(condition.columns());
    missing.removeAll(input.tags().keySet());
    Map<Column, Tag> tags = new LinkedHashMap<>(input.tags());
    List<Assignment> equated = new ArrayList<>();
    List<Expression> terms = new ArrayList<>();
    for (Expression term : Expressions.conjuncts(condition)) {
      Comparison equality = asDefinition(term, missing);
      if (equality == null || tags.containsKey((Column) equality.left())) {
        terms.add(term);
      } else {
        Assignment tag = Assignment.fresh("tag", input.bind(equality.right()));
        equated.add(tag);
        tags.put((Column) equality.left(), new Tag(tag.column(), false));
        terms.add(Expressions.isNotNull(tag.column()));
      }
    }
    if (equated.size() < missing.size()) {
      return input.join(Join.Kind.INNER, domain(input, missing), condition, null);
    }
    TaggedPlan extended = new TaggedPlan(Project.extend(equated, input.plan()), tags);
    return extended.with(Filter.of(extended.bind(Expressions.and(terms)), extended.plan()));
  }

  /** The term as {@code missing column = value at hand}, if it says that. */
  private static @Nullable Comparison asDefinition(Expression term, Set<Column> missing) {
    JoinKeys keys =
        JoinKeys.of(
            term,
            operand -> operand instanceof Column column && missing.contains(column),
            operand -> Collections.disjoint(missing, operand.columns()));
    for (Comparison key : keys.equalities()) {
      if (key.kind() == Comparison.Kind.EQUAL) {
        return key;
      }
    }
    return null;
  }

  private TaggedPlan join(Join join) {
    TaggedPlan left = pushInto(join.left());
    TaggedPlan right = pushInto(join.right());
    if (join.kind() == Join.Kind.INNER) {
      return filter(left.join(Join.Kind.INNER, right, Literal.TRUE, null), join.condition());
    }
    // Whether a row has a match depends on all outer columns, so a side that is kept needs all
    // tags.
    Set<Column> all = outerAmong(Columns.free(join));
    if (join.kind() == Join.Kind.RIGHT) {
      return tagged(right, all).join(Join.Kind.LEFT, left, join.condition(), null);
    } else if (join.kind() != Join.Kind.FULL) {
      return tagged(left, all).join(join.kind(), right, join.condition(), join.mark());
    }
    left = tagged(left, all);
    right = tagged(right, all);
    Operator joined = left.join(Join.Kind.FULL, right, join.condition(), null).plan();
    Map<Column, Tag> tags = freshTags(all);
    List<Assignment> either = new ArrayList<>();
    for (Map.Entry<Column, Tag> each : tags.entrySet()) {
      List<Expression> sides = List.of(left.tag(each.getKey()), right.tag(each.getKey()));
      either.add(new Assignment(each.getValue().column(), new Coalesce(sides)));
    }
    return new TaggedPlan(Project.extend(either, joined), tags);
  }

  private TaggedPlan union(Union union) {
    List<TaggedPlan> branches = union.children().stream().map(this::pushInto).toList();
    return united(union.output(), branches, union.sources());
  }

  private TaggedPlan united(
      List<Column> output, List<TaggedPlan> branches, List<List<Column>> sources) {
    Set<Column> all = new LinkedHashSet<>();
    branches.forEach(branch -> all.addAll(branch.tags().keySet()));
    List<Operator> children = new ArrayList<>();
    List<List<Column>> taggedSources = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      TaggedPlan branch = tagged(branches.get(i), all);
      children.add(branch.plan());
      taggedSources.add(Operator.concat(sources.get(i), all.stream().map(branch::tag).toList()));
    }
    Map<Column, Tag> tags = freshTags(all);
    List<Column> tagColumns = tags.values().stream().map(Tag::column).toList();
    return new TaggedPlan(
        new Union(Operator.concat(output, tagColumns), children, taggedSources), tags);
  }

  /** Each outer value gets the seeded groups from a phantom row that no call looks at. */
  private TaggedPlan aggregate(Aggregate aggregate, TaggedPlan input) {
    if (aggregate.seeds().isEmpty()) {
      List<Column> keys = Operator.concat(aggregate.keys(), input.tagColumns());
      return input.with(new Aggregate(keys, aggregate.calls(), input.plan()));
    }
    Set<Column> carried = new LinkedHashSet<>(aggregate.keys());
    carried.addAll(Columns.inExpressions(aggregate));
    carried.retainAll(Columns.output(input.plan()));
    Assignment real = Assignment.fresh("real", Literal.TRUE);
    List<Column> columns = Operator.concat(List.copyOf(carried), List.of(real.column()));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> seed : aggregate.seeds()) {
      List<@Nullable Object> row = new ArrayList<>(seed);
      row.addAll(Collections.nCopies(columns.size() - seed.size(), null));
      rows.add(row);
    }
    Rows phantoms = new Rows(columns.stream().map(Column::renewed).toList(), rows);

    // The union takes over the columns' ids, which the keys and calls name.
    Renaming renaming = new Renaming();
    Operator copy = renaming.copy(Project.extend(List.of(real), input.plan()));
    Map<Column, Tag> copiedTags = new LinkedHashMap<>();
    input
        .tags()
        .forEach(
            (column, tag) -> copiedTags.put(column, new Tag(renaming.apply(tag.column()), true)));
    TaggedPlan both =
        united(
            columns,
            List.of(new TaggedPlan(copy, copiedTags), new TaggedPlan(phantoms, Map.of())),
            List.of(renaming.apply(columns), phantoms.output()));
    List<AggregateCall> calls =
        aggregate.calls().stream().map(call -> Aggregates.where(real.column(), call)).toList();
    return both.with(
        new Aggregate(Operator.concat(aggregate.keys(), both.tagColumns()), calls, both.plan()));
  }

  /** Numbers the rows of each tag. */
  private TaggedPlan limit(Limit limit) {
    List<SortKey> order = new ArrayList<>();
    TaggedPlan input = pushInto(exposeOrder(limit.input(), order));
    Column number = Column.fresh("row_number", PrimitiveType.INT);
    WindowCall numbering =
        new WindowCall(
            number,
            WindowFunction.Analytic.ROW_NUMBER,
            List.of(),
            WindowFrame.WHOLE_PARTITION,
            false);
    int skipped = (int) Math.min(Integer.MAX_VALUE, limit.offset());
    int last = skipped + (int) Math.min(Integer.MAX_VALUE - skipped, limit.count());
    Expression wanted =
        Expressions.and(
            new Comparison(Comparison.Kind.GREATER, number, Literal.of(skipped)),
            new Comparison(Comparison.Kind.LESS_OR_EQUAL, number, Literal.of(last)));
    return input.with(
        new Filter(
            wanted, new Window(input.tagColumns(), order, List.of(numbering), input.plan())));
  }

  /** Finds the keys that a tree's rows are ordered by, and keeps them in its output. */
  private static Operator exposeOrder(Operator node, List<SortKey> order) {
    if (node instanceof Sort sort) {
      order.addAll(sort.keys());
    } else if (node instanceof Project project) {
      return widened(project, exposeOrder(project.input(), order));
    } else if (node instanceof Filter || node instanceof Limit || node instanceof Generate) {
      return node.mapChildren(input -> exposeOrder(input, order));
    }
    return node;
  }

  /** The plan with tags for at least the outer ones among some columns. */
  private TaggedPlan tagged(TaggedPlan input, Set<Column> columns) {
    Set<Column> wanted = outerAmong(columns);
    return input.tags().keySet().containsAll(wanted)
        ? input
        : input.join(Join.Kind.INNER, domain(input, wanted), Literal.TRUE, null);
  }

  /** It covers the tags at hand too, so that the join with it has keys. */
  private TaggedPlan domain(TaggedPlan input, Set<Column> wanted) {
    Set<Column> columns = new LinkedHashSet<>(input.tags().keySet());
    columns.addAll(wanted);
    return outerRows.domain(columns);
  }

  private Set<Column> outerAmong(Set<Column> columns) {
    Set<Column> among = new LinkedHashSet<>(columns);
    among.retainAll(outer);
    return among;
  }

  private static Map<Column, Tag> freshTags(Set<Column> columns) {
    Map<Column, Tag> tags = new LinkedHashMap<>();
    columns.forEach(column -> tags.put(column, new Tag(column.renewed(), true)));
    return tags;
  }
}
