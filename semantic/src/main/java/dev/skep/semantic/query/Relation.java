package dev.skep.semantic.query;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A part of a FROM clause: its plan, and the names of its columns. */
record Relation(Operator plan, List<Scope.Entry> entries) {
  static Relation of(Operator plan, String alias, List<String> names, List<Column> columns) {
    return new Relation(
        plan,
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Scope.Entry(alias, names.get(i), columns.get(i)))
            .toList());
  }

  Relation with(Operator other) {
    return new Relation(other, entries);
  }

  /** The same names for a new read of the shared plan that holds this relation's rows. */
  Relation readFrom(SharedPlan shared) {
    SharedScan scan = shared.newScan();
    Map<Column, Column> renewed = new HashMap<>();
    for (int i = 0; i < scan.output().size(); i++) {
      renewed.put(scan.sources().get(i), scan.output().get(i));
    }
    return new Relation(
        scan,
        entries.stream().map(entry -> entry.with(entry.value().substitute(renewed))).toList());
  }
}
