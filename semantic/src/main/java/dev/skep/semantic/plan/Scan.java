package dev.skep.semantic.plan;

import dev.skep.exec.format.ScanField;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.expression.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table.
 *
 * @param fields what each output column holds
 * @param partitions the partitions to read; null for all, and for a table that has none
 */
public record Scan(
    Table table, List<Column> output, List<ScanField> fields, @Nullable List<Partition> partitions)
    implements Operator {
  @Override
  public List<Operator> children() {
    return List.of();
  }

  @Override
  public Operator withChildren(List<Operator> children) {
    return this;
  }

  @Override
  public String describe() {
    return "Scan "
        + table.name()
        + " "
        + output
        + (partitions == null ? "" : " partitions: " + partitions.size());
  }
}
