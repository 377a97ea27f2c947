package dev.skep.semantic.plan;

import dev.skep.exec.value.Text;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import java.util.List;
import java.util.Optional;

/**
 * Tests of a table's columns against constants, by which a layout may skip files. A column is an
 * index into the data columns, and a value is boxed in its type. Only {@link IsMissing} passes
 * NULL.
 */
public sealed interface ScanFilter {
  ScanFilter EVERY_ROW = new AllOf(List.of());

  /** A filter that passes at least the rows of the scan for which the condition is true. */
  static ScanFilter impliedBy(Expression condition, Scan scan) {
    return new ScanFilterBuilder(scan).build(condition, false);
  }

  /** The filter that passes just those rows, if there is one. */
  static Optional<ScanFilter> exactly(Expression condition, Scan scan) {
    ScanFilterBuilder builder = new ScanFilterBuilder(scan);
    ScanFilter filter = builder.build(condition, false);
    return builder.isExact() ? Optional.of(filter) : Optional.empty();
  }

  record AllOf(List<ScanFilter> parts) implements ScanFilter {}

  record AnyOf(List<ScanFilter> parts) implements ScanFilter {}

  record Compares(int column, Comparison.Kind kind, Object value) implements ScanFilter {}

  record IsAmong(int column, List<Object> values) implements ScanFilter {}

  record StartsWith(int column, Text prefix) implements ScanFilter {}

  record IsMissing(int column) implements ScanFilter {}

  record IsPresent(int column) implements ScanFilter {}
}
