package dev.skep.compiler.stage.planner;

import dev.skep.compiler.stage.Size;
import dev.skep.compiler.stage.VertexInput.TableScan;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.input.TableSource;
import dev.skep.exec.value.Values;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Scan;
import dev.skep.tables.layout.PartitionFiles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Makes a scan's input, with all that is known of the rows that will be wanted. */
final class ScanPlanner {
  private static final double MAX_EXPANSION = 8;

  private final TableFiles files;
  private final Estimator estimator;

  /** A table may have very many files, and planning again does not change them. */
  private final IdentityHashMap<Operator, TableScan> planned = new IdentityHashMap<>();

  ScanPlanner(TableFiles files, Estimator estimator) {
    this.files = files;
    this.estimator = estimator;
  }

  TableScan plan(Scan scan) {
    return planned.computeIfAbsent(scan, unused -> input(scan, Literal.TRUE));
  }

  /** The filter right above the scan lets it skip data, and still has to be applied. */
  TableScan plan(Scan scan, Filter filter) {
    return planned.computeIfAbsent(filter, unused -> input(scan, filter.condition()));
  }

  private TableScan input(Scan scan, Expression condition) {
    List<PartitionFiles> partitions = files.of(scan);
    double fileBytes = partitions.stream().mapToLong(PartitionFiles::bytes).sum();
    double expansion =
        Math.max(1, Math.min(MAX_EXPANSION, estimator.bytes(scan) / (fileBytes + 1)));
    List<ColumnRange> ranges =
        Expressions.conjuncts(condition).stream()
            .flatMap(conjunct -> range(conjunct, scan.output()).stream())
            .toList();
    TableSource.Reading reading =
        new TableSource.Reading(scan.fields(), ranges, List.of(), expansion);
    List<TableSplit> splits = new ArrayList<>();
    for (PartitionFiles partition : partitions) {
      for (TableFile file : partition.files()) {
        FileSplit whole = new FileSplit(file.entry(), 0, file.entry().length());
        splits.add(
            new TableSplit(
                whole, partition.format(), partition.schema(), partition.values(), file.reading()));
      }
    }
    long weight =
        splits.stream().mapToLong(split -> new TableSource(reading, split).weight()).sum();
    return new TableScan(scan, reading, List.copyOf(splits), Size.of(weight));
  }

  private static Optional<ColumnRange> range(Expression conjunct, List<Column> columns) {
    if (conjunct instanceof InList in
        && in.value() instanceof Column column
        && in.candidates().stream().allMatch(Literal.class::isInstance)) {
      List<Object> values =
          Literal.constantsAmong(in.candidates()).values().stream()
              .sorted(Values::compare)
              .toList();
      return values.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new ColumnRange(
                  columns.indexOf(column), values.get(0), values.get(values.size() - 1)));
    }
    if (!(conjunct instanceof Comparison written)) {
      return Optional.empty();
    }
    Comparison comparison = written.left() instanceof Literal ? written.mirrored() : written;
    if (!(comparison.left() instanceof Column column
            && comparison.right() instanceof Literal literal)
        || literal.value() == null) {
      return Optional.empty();
    }
    Object low = comparison.kind().holds(-1) ? null : literal.value();
    Object high = comparison.kind().holds(1) ? null : literal.value();
    return low == null && high == null
        ? Optional.empty()
        : Optional.of(new ColumnRange(columns.indexOf(column), low, high));
  }
}
