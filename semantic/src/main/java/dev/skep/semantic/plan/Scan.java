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
 */
public record Scan(TableHandle handle, List<Column> output, List<ScanField> fields)
    implements Operator {
  public Table table() {
    return handle.table();
  }

  /** The partitions to read; null for all, and for a table that has none. */
  public @Nullable List<Partition> partitions() {
    return handle.partitions();
  }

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
    List<Partition> partitions = partitions();
    return "Scan "
        + table().name()
        + (handle.properties().isEmpty() ? "" : handle.properties())
        + " "
        + output
        + (partitions == null ? "" : " partitions: " + partitions.size());
  }
}
