package dev.skep.compiler.optimizer.shared;

import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.function.Cost;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.FormatDescriptor.Trait;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.Window;
import dev.skep.tables.layout.PartitionFiles;

/** Weighs computing a tree for each reader against keeping its rows. The unit is one value read. */
final class SharingCost {
  /** For writing a value and reading it back, and for the joins' filters that cannot get past. */
  private static final double KEEPING_COST = 1.5;

  private static final double GROUPING_COST = 8;
  private static final double JOINING_COST = 2;
  private static final double CALL_COST = 2;

  /** Files of rows are parsed whole, whichever columns are wanted. */
  private static final double COST_PER_BYTE_OF_ROWS = 1 / 8.0;

  private final TableFiles files;
  private final Estimator estimator;

  SharingCost(TableFiles files, QueryPlan plan) {
    this.files = files;
    this.estimator = new Estimator(files, plan.shared());
  }

  boolean paysOff(Operator tree, int readers) {
    return work(tree) * (readers - 1) > values(tree) * KEEPING_COST * readers;
  }

  /** The sizes of joins are left out, because their order is not yet chosen. */
  private double work(Operator node) {
    double work = 0;
    for (Operator input : node.children()) {
      work += work(input);
      if (node instanceof Join) {
        work += input instanceof Join ? 0 : JOINING_COST * estimator.rows(input);
      } else {
        boolean groups =
            node instanceof Aggregate || node instanceof Window || node instanceof Sort;
        double calls =
            node.expressions().stream().mapToInt(Trees::callCost).sum()
                / (double) Cost.MEDIUM.weight();
        work += estimator.rows(input) * ((groups ? GROUPING_COST : 0) + calls * CALL_COST);
      }
    }
    if (node instanceof Scan scan) {
      for (PartitionFiles partition : files.of(scan)) {
        boolean columnar = FormatDescriptor.ofInput(partition.format()).has(Trait.COLUMNAR);
        work += columnar ? 0 : partition.bytes() * COST_PER_BYTE_OF_ROWS;
      }
    }
    return node.children().isEmpty() ? work + values(node) : work;
  }

  private double values(Operator node) {
    return estimator.rows(node) * Math.max(1, node.output().size());
  }
}
