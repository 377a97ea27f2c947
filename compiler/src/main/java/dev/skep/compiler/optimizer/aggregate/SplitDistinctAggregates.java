package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Aggregates;
import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.function.Cost;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.FormatDescriptor.Trait;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Union;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each list of DISTINCT arguments its own scan of a columnar table. Each scan reads only its
 * own columns, and the rows that are shuffled are narrow, where expanded rows would have room for
 * all the calls. Every branch finds the same groups, so the last step only puts their results
 * together.
 *
 * <pre>
 * Aggregate(k; count(DISTINCT x),          Aggregate(k; max(a), max(b))
 *              count(DISTINCT y))    =>      Union
 *   Scan(t)                                    Aggregate(k; a = count(DISTINCT x)) over Scan(t)
 *                                              Aggregate(k; b = count(DISTINCT y)) over Scan(t)
 * </pre>
 */
public final class SplitDistinctAggregates implements NodeRule {
  private static final int MOST_SCANS = 16;

  private final TableFiles files;

  public SplitDistinctAggregates(TableFiles files) {
    this.files = files;
  }

  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Aggregate aggregate)) {
      return node;
    }
    List<AggregateCall> plain = new ArrayList<>();
    Map<List<Expression>, List<AggregateCall>> byArguments = new LinkedHashMap<>();
    for (AggregateCall call : aggregate.calls()) {
      if (call.distinct() && !call.function().combiner().ignoresRepeats()) {
        byArguments
            .computeIfAbsent(RewriteDistinctAggregates.keysOf(call), key -> new ArrayList<>())
            .add(call);
      } else {
        plain.add(call);
      }
    }
    if (byArguments.size() < 2
        || byArguments.size() > MOST_SCANS
        || !Trees.repeatable(aggregate)
        || !isCheapToRepeat(aggregate.input())) {
      return node;
    }
    List<List<AggregateCall>> branches = new ArrayList<>(byArguments.values());
    if (TwoStepAggregates.of(plain) != null) {
      branches.get(0).addAll(plain);
    } else {
      branches.add(plain);
    }
    return combined(aggregate, branches);
  }

  private static Operator combined(Aggregate aggregate, List<List<AggregateCall>> branches) {
    List<Operator> inputs = new ArrayList<>();
    List<List<Column>> sources = new ArrayList<>();
    for (List<AggregateCall> calls : branches) {
      List<Column> others =
          aggregate.calls().stream()
              .filter(call -> !calls.contains(call))
              .map(AggregateCall::column)
              .toList();
      Operator own = new Aggregate(aggregate.keys(), calls, aggregate.seeds(), aggregate.input());
      Renaming renaming = new Renaming();
      inputs.add(renaming.copy(Columns.padded(own, others)));
      sources.add(renaming.apply(aggregate.output()));
    }
    List<Column> united = new ArrayList<>(aggregate.keys());
    List<AggregateCall> results = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      Column result = call.column().renewed();
      united.add(result);
      results.add(Aggregates.into(call.column(), OnlyValue.of(result)));
    }
    return new Aggregate(
        aggregate.keys(), results, aggregate.seeds(), new Union(united, inputs, sources));
  }

  private boolean isCheapToRepeat(Operator node) {
    if (node instanceof Scan scan) {
      return files.of(scan).stream()
          .allMatch(partition -> FormatDescriptor.ofInput(partition.format()).has(Trait.COLUMNAR));
    }
    return (node instanceof Filter || node instanceof Project)
        && node.expressions().stream().mapToInt(Trees::callCost).sum() <= Cost.MEDIUM.weight()
        && isCheapToRepeat(node.children().get(0));
  }
}
