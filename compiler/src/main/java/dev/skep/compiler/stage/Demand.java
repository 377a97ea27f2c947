package dev.skep.compiler.stage;

import dev.skep.exec.kernel.BroadcastKeys;
import dev.skep.exec.kernel.RuntimeFilter;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the operators above tell the planning of an operator.
 *
 * @param filters they will drop every row that fails one of these
 * @param limited they keep only the first rows, so any order must come from one task
 * @param result only the finishing of a query's result lies above
 */
record Demand(List<JoinFilter> filters, boolean limited, boolean result) {
  static final Demand NONE = new Demand(List.of(), false, false);
  static final Demand RESULT = new Demand(List.of(), false, true);

  /** The column must be among the keys, and not NULL. */
  record JoinFilter(Column column, BroadcastKeys keys) {}

  static Demand of(List<JoinFilter> filters) {
    return new Demand(filters, false, false);
  }

  /** For the input of an operator that works on groups: whole groups may go, and nothing else. */
  Demand onlyOn(Collection<Column> columns) {
    return of(filters.stream().filter(filter -> columns.contains(filter.column())).toList());
  }

  /** The filters on the columns that are mapped, under the names that they have below. */
  Demand translated(Map<Column, Column> below) {
    List<JoinFilter> translated = new ArrayList<>();
    for (JoinFilter filter : filters) {
      Column column = below.get(filter.column());
      if (column != null) {
        translated.add(new JoinFilter(column, filter.keys()));
      }
    }
    return new Demand(translated, limited, result);
  }

  Demand withoutFilters() {
    return new Demand(List.of(), limited, result);
  }

  Demand and(Demand other) {
    return of(Stream.concat(filters.stream(), other.filters.stream()).distinct().toList());
  }

  /** The filters as they apply to batches of the given columns. */
  List<RuntimeFilter> at(List<Column> columns) {
    return onlyOn(columns).filters.stream()
        .map(filter -> new RuntimeFilter(columns.indexOf(filter.column()), filter.keys()))
        .toList();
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
