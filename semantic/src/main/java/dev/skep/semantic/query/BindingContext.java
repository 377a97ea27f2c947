package dev.skep.semantic.query;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.Macro;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.typing.ComparisonBinder;
import dev.skep.semantic.typing.FunctionResolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What surrounds the query that is being bound.
 *
 * @param namedQueries those of the enclosing WITH clauses
 * @param outer the columns of the queries around a subquery
 * @param views those whose text is being bound, outermost first
 */
record BindingContext(
    AnalysisContext context,
    FunctionResolver functions,
    Gathered gathered,
    NamedQueries namedQueries,
    Scope outer,
    List<TableName> views) {

  /** What binding collects for the statement as a whole. */
  record Gathered(List<SharedPlan> shared, Map<String, Entity> inputs, ResolvedNames names) {
    SharedPlan share(String name, Operator plan) {
      SharedPlan sharedPlan = SharedPlan.fresh(name, plan);
      shared.add(sharedPlan);
      return sharedPlan;
    }

    void read(Table table) {
      inputs.putIfAbsent(table.name().toString(), Entity.of(table));
    }
  }

  static BindingContext of(AnalysisContext context) {
    return of(context, ResolvedNames.IGNORED);
  }

  static BindingContext of(AnalysisContext context, ResolvedNames names) {
    Gathered gathered = new Gathered(new ArrayList<>(), new LinkedHashMap<>(), names);
    return new BindingContext(
        context,
        new FunctionResolver(context),
        gathered,
        NamedQueries.NONE,
        Scope.EMPTY,
        List.of());
  }

  Settings settings() {
    return context.settings();
  }

  ResolvedNames names() {
    return gathered.names();
  }

  ComparisonBinder comparisons() {
    return new ComparisonBinder(functions, context.warnings());
  }

  /** A binder of expressions over a relation's columns and the outer ones. */
  ExpressionBinder over(List<Scope.Entry> entries) {
    return new ExpressionBinder(this, outer.inner(entries));
  }

  BindingContext with(NamedQueries queries) {
    return new BindingContext(context, functions, gathered, queries, outer, views);
  }

  BindingContext inside(Scope query) {
    return new BindingContext(context, functions, gathered, namedQueries, query, views);
  }

  /** A macro's body sees no columns but its parameters, and cannot call itself. */
  BindingContext inMacro(Macro macro) {
    Map<String, Macro> others = new HashMap<>(context.macros());
    others.values().remove(macro);
    return new BindingContext(
        new AnalysisContext(
            context.catalog(),
            context.layouts(),
            context.settings(),
            context.currentDatabase(),
            context.functions(),
            others,
            context.warnings()),
        functions,
        gathered,
        NamedQueries.NONE,
        Scope.EMPTY,
        views);
  }

  /** A view's text sees nothing of the query that uses it. */
  BindingContext inView(TableName view, String database) {
    List<TableName> chain = Operator.concat(views, List.of(view));
    return new BindingContext(
        context.inDatabase(database), functions, gathered, NamedQueries.NONE, Scope.EMPTY, chain);
  }
}
