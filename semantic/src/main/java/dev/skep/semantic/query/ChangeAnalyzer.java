package dev.skep.semantic.query;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.RowAction;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.HiddenPartitions;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Analyzes UPDATE, DELETE and MERGE into a query whose one sink takes change rows. Nothing is
 * published before the query has ended, so it never reads its own changes.
 */
public final class ChangeAnalyzer implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement.Query analyze(AstNode statement, AnalysisContext context) {
    BindingContext environment = BindingContext.of(context);
    Set<RowAction> actions = actions(statement);
    ChangedTable target = ChangedTable.bind(statement.child(0), statement, actions, environment);
    Optional<AstNode> where = statement.find(AstKind.TOK_WHERE);
    if (where.isPresent()) {
      target = target.where(where.get().child(0), environment);
    }
    return change("QUERY", statement, target, environment);
  }

  /** TRUNCATE and DROP of {@link HiddenPartitions}, which are a DELETE of their rows. */
  public static AnalyzedStatement.Query deletePartitions(
      String operation, AstNode name, List<AstNode> clauses, AnalysisContext context) {
    AstNode reference = AstNode.of(AstKind.TOK_TABREF, name.position(), name);
    AstNode statement = AstNode.of(AstKind.TOK_DELETE_FROM, name.position(), reference);
    BindingContext environment = BindingContext.of(context);
    ChangedTable target = ChangedTable.bind(reference, statement, actions(statement), environment);
    Expression condition =
        new HiddenPartitions(target.table(), context.settings())
            .condition(clauses, target.values());
    return change(operation, statement, target.where(condition), environment);
  }

  private static AnalyzedStatement.Query change(
      String operation, AstNode statement, ChangedTable target, BindingContext environment) {
    AnalysisContext context = environment.context();
    Expression condition = folded(target.condition(), context);
    ScanFilter wholeFiles =
        statement.is(AstKind.TOK_DELETE_FROM)
                && context.settings().get(QuerySettings.DELETE_WHOLE_FILES)
            ? ScanFilter.exactly(condition, target.scan())
                .filter(filter -> context.layouts().deletesWholeFiles(target.table(), filter))
                .orElse(null)
            : null;
    boolean checksCardinality = context.settings().get(QuerySettings.CARDINALITY_CHECK);
    Target.ChangeKind kind = kind(statement);
    ChangeRows rows =
        switch (kind) {
          case UPDATE -> update(statement.child(1), target, environment);
          case DELETE ->
              ChangeRows.of(
                  (wholeFiles == null ? target : target.where(Literal.FALSE)).rows().plan(),
                  ChangeClause.delete(target));
          case MERGE -> new MergeBinder(statement, target, environment).bind(checksCardinality);
        };
    Operator plan =
        rows.project(target, new TableRows(target.table(), List.of(), statement, context));
    Target changes =
        new Target.Changes(
            kind,
            target.scan(),
            target.recorded(),
            condition,
            target.rules().rowId(),
            actions(statement),
            rows.updatedColumns(),
            checksCardinality,
            wholeFiles);
    BindingContext.Gathered gathered = environment.gathered();
    return new AnalyzedStatement.Query(
        operation,
        new QueryPlan(
            List.copyOf(gathered.shared()), List.of(new Sink(changes, plan.output(), plan))),
        List.copyOf(gathered.inputs().values()),
        List.of(Entity.of(target.recorded())));
  }

  /** A layout can compare a column only with a literal. The query's own copy gives the warnings. */
  private static Expression folded(Expression condition, AnalysisContext context) {
    Evaluator evaluator = new Evaluator(context.settings(), new Warnings(true));
    return condition.transformUp(
        node -> {
          boolean constant =
              (node instanceof Cast || node instanceof Call)
                  && node.children().stream().allMatch(Literal.class::isInstance)
                  && node.deterministic();
          try {
            return constant ? new Literal(evaluator.evaluate(node), node.type()) : node;
          } catch (SkepException leftToTheQuery) {
            return node;
          }
        });
  }

  private static ChangeRows update(AstNode set, ChangedTable target, BindingContext environment) {
    VolatileValues volatiles = new VolatileValues();
    ChangeClause clause =
        ChangeClause.update(
            set, target, environment.over(target.rows().entries()).hoisting(volatiles));
    return ChangeRows.of(volatiles.over(target.rows().plan()), clause);
  }

  private static Target.ChangeKind kind(AstNode statement) {
    return switch (statement.kind()) {
      case TOK_UPDATE_TABLE -> Target.ChangeKind.UPDATE;
      case TOK_DELETE_FROM -> Target.ChangeKind.DELETE;
      default -> Target.ChangeKind.MERGE;
    };
  }

  private static Set<RowAction> actions(AstNode statement) {
    Set<RowAction> actions = EnumSet.noneOf(RowAction.class);
    List<AstNode> doers =
        statement.is(AstKind.TOK_MERGE)
            ? statement.from(3).stream().map(when -> when.child(0)).toList()
            : List.of(statement);
    for (AstNode doer : doers) {
      actions.add(
          switch (doer.kind()) {
            case TOK_UPDATE_TABLE, TOK_UPDATE -> RowAction.UPDATE;
            case TOK_DELETE_FROM, TOK_DELETE -> RowAction.DELETE;
            default -> RowAction.INSERT;
          });
    }
    return Collections.unmodifiableSet(actions);
  }
}
