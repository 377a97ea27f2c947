package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Scan;
import java.util.List;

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
    PartitionCondition condition =
        new PartitionCondition(
            filter.condition(), scan, scan.table().partitionColumns().size(), evaluator);
    if (condition.keepsAll()) {
      return node;
    }
    List<Partition> chosen = files.partitions(scan.table(), condition::keeps);
    Scan pruned = new Scan(scan.handle().withPartitions(chosen), scan.output(), scan.fields());
    return condition.isDoubtful()
        ? filter.withInput(pruned)
        : Conjuncts.over(filter.condition(), condition.columns()).filterByRest(pruned);
  }
}
