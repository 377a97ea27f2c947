package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.block.Destination;
import dev.skep.semantic.block.LateralView;
import dev.skep.semantic.block.SelectClauses;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds the clauses of one SELECT over its FROM clause, in the order in which they apply. */
final class SelectBinder {
  private final Destination destination;
  private final SelectClauses clauses;
  private final BindingContext environment;

  SelectBinder(Destination destination, BindingContext environment) {
    this.destination = destination;
    this.clauses = destination.clauses();
    this.environment = environment;
  }

  BoundQuery bind(Relation from) {
    Relation source = from;
    for (LateralView view : clauses.lateralViews()) {
      source = TableFunctionBinder.lateralView(view, source, environment);
    }
    Scope scope = environment.outer().inner(unreachableAliases()).inner(source.entries());
    ExpressionBinder binder = new ExpressionBinder(environment, scope);
    Operator plan = where(clauses.where(), source, binder);
    UnaryOperator<AstNode> aliases = node -> withAliases(node, scope, entry -> true);

    if (destination.isAggregated()) {
      AggregationBinder.Grouped grouped =
          new AggregationBinder(binder).bind(groupBy(binder), destination.aggregations(), plan);
      plan = grouped.plan();
      binder = grouped.binder();
      aliases = node -> withAliases(node, scope, entry -> grouped.grouping().isKey(entry.value()));
    }
    plan = filter(map(clauses.having(), aliases), plan, binder);
    WindowBinder windows = new WindowBinder(clauses.namedWindows(), aliases, binder, plan);
    plan = windows.bind(destination.windows().values());
    plan = filter(map(clauses.qualify(), aliases), plan, windows.binder());
    Selected selected = select(plan, windows.binder());
    return new ArrangementBinder(clauses, selected, windows.binder()).bind();
  }

  static Operator where(@Nullable AstNode condition, Relation source, ExpressionBinder binder) {
    Operator plan = filter(condition, source.plan(), binder);
    return condition != null && plan instanceof Filter where
        ? Filter.of(withoutDefaultPartitions(where.condition(), source), where.input())
        : plan;
  }

  /**
   * The default partition of a column of text reads as its name, yet IS NOT NULL prunes it in Hive.
   */
  private static Expression withoutDefaultPartitions(Expression condition, Relation source) {
    List<Expression> terms = new ArrayList<>(Expressions.conjuncts(condition));
    for (Scope.Entry entry : source.entries()) {
      Expression key = entry.value();
      if (entry.partition()
          && key.type() == PrimitiveType.STRING
          && terms.contains(Expressions.isNotNull(key))) {
        terms.add(new Comparison(Comparison.Kind.NOT_EQUAL, key, Literal.of(Partition.NULL_VALUE)));
      }
    }
    return Expressions.and(terms);
  }

  private List<Scope.Entry> unreachableAliases() {
    return destination.columnAliases().keySet().stream()
        .map(alias -> new Scope.Entry("", alias, Literal.TRUE, Scope.Reach.NEVER))
        .toList();
  }

  /**
   * The select list's result.
   *
   * @param columns the column that holds each of the list's expressions
   * @param names what the list's names mean to ORDER BY and the like
   */
  record Selected(BoundQuery query, Map<Expression, Column> columns, List<Scope.Entry> names) {
    Selected distinct() {
      BoundQuery distinct = query.distinct();
      Map<Expression, Column> moved = new HashMap<>(columns);
      for (int i = 0; i < query.outputs().size(); i++) {
        Column before = query.outputs().get(i).column();
        Column after = distinct.outputs().get(i).column();
        if (!after.equals(before)) {
          moved.replaceAll((value, column) -> column.equals(before) ? after : column);
          moved.put(before, after);
        }
      }
      return new Selected(distinct, moved, names);
    }

    /** The result of a script or a table function. */
    static Selected of(BoundQuery query) {
      return new Selected(
          query,
          Map.of(),
          query.outputs().stream()
              .map(output -> new Scope.Entry("", output.name(), output.column()))
              .toList());
    }
  }

  private Selected select(Operator input, ExpressionBinder binder) {
    Selected selected;
    AstNode item = clauses.select().child(0);
    AstNode first = item.child(0);
    if (clauses.select().size() == 1 && first.is(AstKind.TOK_TRANSFORM)) {
      selected = Selected.of(BoundQuery.of(TransformBinder.bind(first, input, binder)));
    } else if (clauses.select().size() == 1
        && TableFunctionBinder.isTableFunction(first, environment)) {
      selected = Selected.of(generate(item, input, binder));
    } else {
      selected = project(input, binder);
    }
    return clauses.select().is(AstKind.TOK_SELECTDI) ? selected.distinct() : selected;
  }

  private static BoundQuery generate(AstNode item, Operator input, ExpressionBinder binder) {
    List<String> names = item.from(1).stream().map(AstNode::name).toList();
    if (input.equals(Rows.single()) && !ValuesBinder.rows(item.child(0)).isEmpty()) {
      return BoundQuery.of(ValuesBinder.bind(item.child(0), names, binder));
    }
    Generate generate = TableFunctionBinder.generate(item.child(0), names, false, input, binder);
    return new BoundQuery(
        generate, generate.generated().stream().map(BoundQuery.Output::new).toList());
  }

  /** The input's columns stay, for ORDER BY. */
  private Selected project(Operator input, ExpressionBinder binder) {
    List<Assignment> assignments = new ArrayList<>();
    List<BoundQuery.Output> outputs = new ArrayList<>();
    Map<Expression, Column> columns = new HashMap<>();
    List<Scope.Entry> names = new ArrayList<>();
    VolatileValues volatiles = new VolatileValues();
    List<SelectList.Item> items =
        SelectList.expand(destination, binder.scope(), environment.settings());
    environment.names().selected(items);
    for (SelectList.Item item : items) {
      Expression value = item.operand(binder.hoisting(volatiles));
      Assignment assignment = Assignment.fresh(item.name(), binder.finish(value, item.written()));
      assignments.add(assignment);
      outputs.add(
          new BoundQuery.Output(
              assignment.column(), item.name(), item.header(), item.isPartition()));
      if (item.expanded() != null) {
        UsingJoin.checkStar(item.expanded(), input, environment);
      }
      Column first = columns.computeIfAbsent(assignment.value(), unused -> assignment.column());
      Column holder = value.deterministic() ? first : assignment.column();
      // A column of FROM stays itself, so that a key can use it in grouping() or a GROUP BY key.
      names.add(new Scope.Entry("", item.name(), value instanceof Column ? value : holder));
    }
    return new Selected(
        new BoundQuery(Project.extend(assignments, volatiles.over(input)), outputs),
        columns,
        names);
  }

  private GroupingSets groupBy(ExpressionBinder binder) {
    AstNode clause = clauses.groupBy();
    if (clause == null) {
      return GroupingSets.GLOBAL;
    }
    boolean byPosition =
        QuerySettings.byPosition(QuerySettings.GROUP_BY_POSITION, environment.settings());
    if (!byPosition && clause.has(AstKind.Number)) {
      environment
          .context()
          .warnings()
          .add(
              "numbers in GROUP BY are constants, unless hive.groupby.position.alias is true",
              clause::source);
    }
    return GroupingSets.of(
        clause,
        key ->
            byPosition && key.is(AstKind.Number)
                ? atPosition(
                        key, SelectList.expand(destination, binder.scope(), environment.settings()))
                    .operand(binder)
                : binder.bind(withAliases(key, binder.scope(), entry -> true)));
  }

  /**
   * Puts expressions in place of their aliases, unless a usable column of FROM has the same name.
   */
  private AstNode withAliases(AstNode node, Scope scope, Predicate<Scope.Entry> usable) {
    if (node.is(AstKind.TOK_TABLE_OR_COL)) {
      AstNode aliased = destination.columnAliases().get(node.last().name());
      boolean hidden =
          scope.entries().stream()
              .filter(entry -> entry.name().equals(node.last().name()))
              .anyMatch(usable);
      return aliased == null || hidden ? node : aliased;
    }
    boolean qualified =
        node.is(AstKind.DOT)
            && node.child(0).is(AstKind.TOK_TABLE_OR_COL)
            && scope.hasQualifier(node.child(0).last().name());
    boolean boundAlready =
        Calls.isWindow(node) || Calls.isAggregate(node, environment.context().functions());
    return qualified || boundAlready || node.is(AstKind.TOK_QUERY)
        ? node
        : node.mapChildren(child -> withAliases(child, scope, usable));
  }

  private static Operator filter(
      @Nullable AstNode condition, Operator input, ExpressionBinder binder) {
    if (condition == null) {
      return input;
    }
    VolatileValues volatiles = new VolatileValues();
    Expression bound = binder.hoisting(volatiles).condition(condition);
    return Filter.of(bound, volatiles.over(input));
  }

  private static @Nullable AstNode map(@Nullable AstNode node, UnaryOperator<AstNode> rewrite) {
    return node == null ? null : rewrite.apply(node);
  }

  /** The column of the select list that a number in GROUP BY or ORDER BY stands for. */
  static <T> T atPosition(AstNode number, List<T> columns) {
    long position = wholeNumber(number);
    if (position < 1 || position > columns.size()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          number.position(), "the select list has columns 1 to " + columns.size());
    }
    return columns.get((int) position - 1);
  }

  static long wholeNumber(AstNode number) {
    try {
      return Long.parseLong(number.text());
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_STATEMENT
          .at(number.position(), "expected a whole number of up to 18 digits")
          .causedBy(e);
    }
  }
}
