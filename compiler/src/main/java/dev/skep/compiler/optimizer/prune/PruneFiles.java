package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.ScanFilter;

/**
 * Tells a scan what its filter wants, if its table keeps a record of what each file holds. The
 * filter stays, and only files without a row that passes it are left out.
 *
 * <pre>
 * Filter(a > 5 AND f(b))          Filter(a > 5 AND f(b))
 *   Scan(all files)         =>      Scan(files that may have a > 5)
 * </pre>
 */
public final class PruneFiles implements NodeRule {
  private final TableFiles files;

  public PruneFiles(TableFiles files) {
    this.files = files;
  }

  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof Scan scan)
        || !files.skipsFiles(scan.table())
        || !scan.handle().filter().equals(ScanFilter.EVERY_ROW)) {
      return node;
    }
    ScanFilter wanted = ScanFilter.impliedBy(filter.condition(), scan);
    return wanted.equals(ScanFilter.EVERY_ROW)
        ? node
        : filter.withInput(
            new Scan(scan.handle().withFilter(wanted), scan.output(), scan.fields()));
  }
}
