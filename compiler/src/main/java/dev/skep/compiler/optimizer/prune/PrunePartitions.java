package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Scan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides the terms of a scan's filter that use only partition columns, once for each partition.
 *
 * <pre>
 * Filter(day > 5 AND a = 1)          Filter(a = 1)
 *   Scan(all partitions)       =>      Scan(days 6, 7, 8)
 * </pre>
 */
public final class PrunePartitions implements NodeRule {
  private final TableFiles files;
  private final Evaluator evaluator;

  public PrunePartitions(TableFiles files, Settings settings, Warnings warnings) {
    this.files = files;
    this.evaluator = new Evaluator(settings, warnings);
  }

  @Override
  public boolean required() {
    return true;
  }

  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof Scan scan)
        || !scan.table().isPartitioned()
        || scan.partitions() != null) {
      return node;
    }
    Map<Column, Integer> positions = new HashMap<>();
    for (int i = 0; i < scan.fields().size(); i++) {
      if (scan.fields().get(i).source() == ScanField.Source.PARTITION) {
        positions.put(scan.output().get(i), scan.fields().get(i).index());
      }
    }
    Expression test =
        Conditions.implied(
            filter.condition(),
            term -> positions.keySet().containsAll(term.columns()) && term.deterministic());
    if (test.equals(Literal.TRUE)) {
      return node;
    }
    Decision decision = new Decision(test, positions);
    List<Partition> chosen = files.partitions(scan.table(), decision::keeps);
    Scan pruned = new Scan(scan.handle().withPartitions(chosen), scan.output(), scan.fields());
    return decision.doubtful
        ? filter.withInput(pruned)
        : Conjuncts.over(filter.condition(), positions.keySet()).filterByRest(pruned);
  }

  private final class Decision {
    private final Expression test;
    private final Map<Column, Integer> positions;
    private final Map<Column, @Nullable Object> row = new HashMap<>();

    /** Whether the test failed for some partition, whose rows may never get as far as that term. */
    private boolean doubtful;

    Decision(Expression test, Map<Column, Integer> positions) {
      this.test = test;
      this.positions = positions;
    }

    boolean keeps(List<@Nullable Object> values) {
      positions.forEach((column, index) -> row.put(column, values.get(index)));
      try {
        return Boolean.TRUE.equals(evaluator.evaluate(test, row));
      } catch (SkepException raisedAgainIfReached) {
        doubtful = true;
        return true;
      }
    }
  }
}
