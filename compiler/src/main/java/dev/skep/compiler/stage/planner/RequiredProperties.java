package dev.skep.compiler.stage.planner;

import dev.skep.compiler.stage.JoinFilter;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the operators above tell the planning of an operator.
 *
 * @param filters they will drop every row that fails one of these
 * @param limited they keep only the first rows, so any order must come from one task
 * @param result only the finishing of a query's result lies above
 * @param together they will want the rows that agree on these columns in one task; only a hint
 */
record RequiredProperties(
    List<JoinFilter> filters, boolean limited, boolean result, List<Column> together) {
  static final RequiredProperties NONE = new RequiredProperties(List.of(), false, false);
  static final RequiredProperties RESULT = new RequiredProperties(List.of(), false, true);

  RequiredProperties(List<JoinFilter> filters, boolean limited, boolean result) {
    this(filters, limited, result, List.of());
  }

  static RequiredProperties of(List<JoinFilter> filters) {
    return new RequiredProperties(filters, false, false);
  }

  /** For the input of an operator that works on groups: whole groups may go, and nothing else. */
  RequiredProperties onlyOn(Collection<Column> columns) {
    return of(filters.stream().filter(filter -> columns.contains(filter.column())).toList());
  }

  /** The filters on the columns that are mapped, under the names that they have below. */
  RequiredProperties translated(Map<Column, Column> below) {
    List<JoinFilter> translated = new ArrayList<>();
    for (JoinFilter filter : filters) {
      Column column = below.get(filter.column());
      if (column != null) {
        translated.add(new JoinFilter(column, filter.side(), filter.key()));
      }
    }
    List<Column> keys = together.stream().map(below::get).filter(Objects::nonNull).toList();
    return new RequiredProperties(translated, limited, result, keys);
  }

  RequiredProperties withTogether(List<Column> keys) {
    return new RequiredProperties(filters, limited, result, keys);
  }

  RequiredProperties withoutFilters() {
    return new RequiredProperties(List.of(), limited, result);
  }

  RequiredProperties and(RequiredProperties other) {
    return of(Stream.concat(filters.stream(), other.filters.stream()).distinct().toList());
  }

  /** The filters that a vertex can apply to an input of the given columns. */
  List<JoinFilter> filtersOn(List<Column> columns) {
    return onlyOn(columns).filters;
  }

  /** The column whose values, as vectors hold them, an expression passes on unchanged. */
  static Optional<Column> sameValues(Expression expression) {
    if (expression instanceof Cast cast
        && cast.type() == PrimitiveType.BIGINT
        && cast.input().type().isIntegral()) {
      return sameValues(cast.input());
    }
    return expression instanceof Column column ? Optional.of(column) : Optional.empty();
  }
}
