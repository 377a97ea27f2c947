package dev.skep.semantic.query;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import java.util.List;
import java.util.stream.IntStream;

/** A query's plan and its result columns, which are all different. */
record BoundQuery(Operator plan, List<Output> outputs) {
  /**
   * @param name by which an outer query or a new table knows the column
   * @param header what the CLI prints above it
   * @param partition as in {@link Scope.Entry}
   */
  record Output(Column column, String name, String header, boolean partition) {
    Output(Column column) {
      this(column, column.name(), column.name(), false);
    }

    Output with(Column other) {
      return new Output(other, name, header, partition);
    }
  }

  /** A query whose result is the whole output of its plan. */
  static BoundQuery of(Operator plan) {
    return new BoundQuery(plan, plan.output().stream().map(Output::new).toList());
  }

  List<Column> columns() {
    return outputs.stream().map(Output::column).toList();
  }

  List<String> names() {
    return outputs.stream().map(Output::name).toList();
  }

  BoundQuery with(Operator other) {
    return new BoundQuery(other, outputs);
  }

  /** The plan without any column but the result's. */
  Operator projected() {
    return plan.output().equals(columns()) ? plan : Project.of(columns(), plan);
  }

  /** The same result from other columns of another plan. */
  BoundQuery with(Operator other, List<Column> columns) {
    return new BoundQuery(
        other,
        IntStream.range(0, columns.size())
            .mapToObj(i -> outputs.get(i).with(columns.get(i)))
            .toList());
  }

  /** One of each set of equal rows. */
  BoundQuery distinct() {
    KeyedGroups groups = KeyedGroups.of(new Aggregate(columns(), List.of(), plan));
    return with(groups.plan(), groups.keys());
  }
}
