package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.ddl.clause.Constraints;
import java.util.ArrayList;
import java.util.List;

/** ADD and DROP CONSTRAINT. Rows that are already there are not checked. */
final class AlterConstraints {
  private AlterConstraints() {}

  static AnalyzedStatement add(Alteration alter) {
    return alter.define(
        "ALTERTABLE_ADDCONSTRAINT",
        Constraints.add(alter.table(), alter.change(), List.of(), alter.context()));
  }

  static AnalyzedStatement drop(Alteration alter) {
    String name = alter.change().child(0).name();
    List<Constraint> constraints = new ArrayList<>(alter.table().constraints());
    if (!constraints.removeIf(constraint -> constraint.name().equals(name))) {
      throw ErrorCode.INVALID_STATEMENT.at(
          alter.position(),
          "%s has no constraint '%s'%s"
              .formatted(
                  alter.table().name(),
                  name,
                  Suggestions.didYouMean(
                      name, constraints.stream().map(Constraint::name).toList())));
    }
    return alter.define("ALTERTABLE_DROPCONSTRAINT", alter.table().withConstraints(constraints));
  }
}
