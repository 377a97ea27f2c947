package dev.skep.semantic.query;

import dev.skep.exec.check.CheckConstraints;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.Traits;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Destination;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.typing.Coercions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes a query's rows into a table's: in its order and types, with its defaults, and checked. */
final class TableRows {
  private static final ScalarFunction ENFORCE =
      new ScalarFunction(
          "enforce_check",
          List.of(PrimitiveType.BOOLEAN, PrimitiveType.STRING),
          PrimitiveType.BOOLEAN,
          Traits.assumed(false),
          CheckConstraints.class,
          "enforce",
          List.of(Boolean.class, String.class),
          null);

  private final Table table;
  private final List<String> staticValues;
  private final Map<TableColumn, Literal> constants;
  private final AnalysisContext context;
  private final Position position;

  /** The data columns and then the dynamic partition columns. */
  private final List<TableColumn> written;

  /** The columns that the query's columns go to, in the query's order. */
  private final List<TableColumn> given;

  /**
   * @param target the INSERT clause, which may list columns
   */
  TableRows(Table table, List<String> staticValues, AstNode target, AnalysisContext context) {
    this(table, staticValues, Map.of(), target, context);
  }

  /**
   * @param constants the data columns that a PARTITION clause gives, and the query leaves out
   */
  TableRows(
      Table table,
      List<String> staticValues,
      Map<TableColumn, Literal> constants,
      AstNode target,
      AnalysisContext context) {
    this.constants = constants;
    this.table = table;
    this.staticValues = staticValues;
    this.context = context;
    this.position = target.child(0).position();
    List<TableColumn> dynamic =
        table.partitionColumns().subList(staticValues.size(), table.partitionColumns().size());
    this.written = Operator.concat(table.storage().columns(), dynamic);
    List<TableColumn> open = written.stream().filter(each -> !constants.containsKey(each)).toList();
    this.given = target.find(AstKind.TOK_TABCOLNAME).map(list -> listed(list, open)).orElse(open);
  }

  private static List<TableColumn> listed(AstNode list, List<TableColumn> written) {
    Map<String, TableColumn> byName =
        written.stream().collect(Collectors.toMap(TableColumn::name, column -> column));
    Set<TableColumn> columns = new LinkedHashSet<>();
    for (AstNode name : list.children()) {
      TableColumn column = byName.get(name.name());
      if (column == null) {
        throw ErrorCode.UNKNOWN_COLUMN.at(
            name.position(), name.text(), Suggestions.didYouMean(name.text(), byName.keySet()));
      } else if (!columns.add(column)) {
        throw ErrorCode.DUPLICATE_COLUMN.at(name.position(), name.text());
      }
    }

    return List.copyOf(columns);
  }

  /** Spells out each DEFAULT in VALUES. */
  Destination withDefaults(Destination destination) {
    AstNode select = destination.clauses().select();
    if (ValuesBinder.rows(select.child(0).child(0)).isEmpty()) {
      return destination;
    }
    UnaryOperator<AstNode> eachRow = array -> array.mapChildren(this::withDefaults);
    return destination.withSelect(
        select.mapChildren(item -> item.mapChildren(inline -> inline.mapChildren(eachRow))));
  }

  private AstNode withDefaults(AstNode row) {
    List<AstNode> parts = new ArrayList<>(row.children());
    for (int i = 1; i < parts.size() && i <= given.size(); i++) {
      if (parts.get(i).is(AstKind.TOK_TABLE_OR_COL)
          && parts.get(i).last().name().equals("default")) {
        parts.set(i, defaultOf(given.get(i - 1)));
      }
    }
    return row.withChildren(parts);
  }

  private AstNode defaultOf(TableColumn column) {
    return table.enabledConstraints(Constraint.Kind.DEFAULT).stream()
        .filter(constraint -> constraint.columns().contains(column.name()))
        .findFirst()
        .map(TableRows::parse)
        .orElseGet(() -> AstNode.of(AstKind.TOK_NULL, position));
  }

  BoundQuery convert(BoundQuery query) {
    List<Expression> values = complete(query.columns());
    List<Assignment> assignments =
        IntStream.range(0, written.size())
            .mapToObj(i -> Assignment.fresh(written.get(i).name(), values.get(i)))
            .toList();
    Operator rows = new Project(assignments, query.plan());
    return BoundQuery.of(checked(rows, rows.output(), Literal.FALSE));
  }

  /** The whole row for the values of MERGE's INSERT. */
  List<Expression> row(List<AstNode> values, ExpressionBinder binder) {
    checkCount(values.size());
    return complete(
        IntStream.range(0, values.size())
            .mapToObj(i -> bind(values.get(i), given.get(i), binder))
            .toList());
  }

  /** What SET gives a column. */
  Expression assigned(AstNode value, TableColumn column, ExpressionBinder binder) {
    Expression bound = bind(value, column, binder);
    if (!Conversions.canCast(bound.type(), column.type())) {
      throw ErrorCode.CANNOT_UPDATE.at(
          value.position(),
          column.name(),
          table.name(),
          "it is %s, but the value is %s".formatted(column.type(), bound.type()));
    }
    return Cast.to(column.type(), bound);
  }

  /** In backticks, DEFAULT is a column's name. */
  private Expression bind(AstNode value, TableColumn column, ExpressionBinder binder) {
    return value.is(AstKind.TOK_TABLE_OR_COL)
            && value.last().name().equals("default")
            && !value.source().contains("`")
        ? Scalars.over(defaultOf(column), List.of(), context)
        : binder.bind(value);
  }

  private void checkCount(int values) {
    if (values != given.size()) {
      throw ErrorCode.INSERT_MISMATCH.at(
          position,
          table.name(),
          "it takes %d columns, but the query has %d".formatted(given.size(), values));
    }
  }

  private List<Expression> complete(List<? extends Expression> sources) {
    checkCount(sources.size());
    Map<TableColumn, Expression> values = new HashMap<>();
    given.forEach(column -> values.put(column, sources.get(values.size())));
    values.putAll(constants);
    List<Expression> row = new ArrayList<>();
    for (TableColumn column : written) {
      Expression value =
          values.computeIfAbsent(
              column, absent -> Scalars.over(defaultOf(absent), List.of(), context));
      if (!Conversions.canCast(value.type(), column.type())) {
        throw ErrorCode.INSERT_MISMATCH.at(
            position,
            table.name(),
            "its column %s is %s, but the query gives %s"
                .formatted(column.name(), column.type(), value.type()));
      }
      row.add(Cast.to(column.type(), value));
    }
    return row;
  }

  /**
   * @param values those of the columns that are written
   * @param exempt true of the rows that are not written
   */
  Operator checked(Operator rows, List<Column> values, Expression exempt) {
    List<Constraint> checks = table.enabledConstraints(Constraint.Kind.CHECK);
    if (checks.isEmpty()) {
      return rows;
    }
    List<Column> columns = new ArrayList<>(values);
    Map<Column, Expression> constants = new HashMap<>();
    for (String value : staticValues) {
      TableColumn declared = table.partitionColumns().get(constants.size());
      Column column = Column.fresh(declared.name(), declared.type());
      columns.add(column);
      constants.put(column, Cast.to(column.type(), Literal.of(value)));
    }
    List<Expression> tests = new ArrayList<>();
    for (Constraint check : checks) {
      Expression holds =
          Coercions.condition(Scalars.over(parse(check), columns, context)).substitute(constants);
      String description = "CHECK (%s) of %s".formatted(check.expression(), table.name());
      tests.add(
          new Call(
              ENFORCE, List.of(Expressions.or(List.of(exempt, holds)), Literal.of(description))));
    }
    return new Filter(Expressions.and(tests), rows);
  }

  private static AstNode parse(Constraint constraint) {
    return Parser.parseExpression(
        SourceText.of(
            "constraint " + constraint.name(), Objects.requireNonNull(constraint.expression())));
  }
}
