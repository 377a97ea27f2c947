package dev.skep.semantic.analyzer;

import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Target;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A statement whose names are resolved. Making one changes nothing. */
public sealed interface AnalyzedStatement {
  /** Hive's name for it, such as QUERY, CREATETABLE_AS_SELECT or ALTERTABLE_ADDPARTS. */
  String operation();

  /** Every table and view that it was bound against, among other things. */
  List<Entity> inputs();

  List<Entity> outputs();

  /** The tables and directories that running it writes rows to. */
  default List<Target.Stored> targets() {
    return this instanceof Query query ? query.plan().storedTargets() : List.of();
  }

  /** SELECT, INSERT and all else that runs as jobs. */
  record Query(String operation, QueryPlan plan, List<Entity> inputs, List<Entity> outputs)
      implements AnalyzedStatement {}

  /**
   * @param options the words after EXPLAIN, in upper case
   * @param tree the syntax of the explained statement
   */
  record Explain(Set<String> options, AstNode tree, AnalyzedStatement statement)
      implements AnalyzedStatement {
    @Override
    public String operation() {
      return "EXPLAIN";
    }

    @Override
    public List<Entity> inputs() {
      return statement.inputs();
    }

    @Override
    public List<Entity> outputs() {
      return statement.outputs();
    }
  }

  /**
   * DDL, LOAD, USE, SHOW or DESCRIBE.
   *
   * @param columnNames of the rows that it prints; none if it prints nothing
   * @param action runs once the entities are locked
   */
  record Command(
      String operation,
      List<Entity> inputs,
      List<Entity> outputs,
      List<String> columnNames,
      Consumer<Effects> action)
      implements AnalyzedStatement {}
}
