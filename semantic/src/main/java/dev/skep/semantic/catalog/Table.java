package dev.skep.semantic.catalog;

import dev.skep.exec.format.StorageFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view.
 *
 * @param viewText a view's query
 */
public record Table(
    TableName name,
    Kind kind,
    Storage storage,
    List<TableColumn> partitionColumns,
    Map<String, String> properties,
    @Nullable String viewText) {
  /** Dropping a managed table deletes its files; dropping an external one leaves them. */
  public enum Kind {
    MANAGED,
    EXTERNAL,
    VIEW
  }

  public boolean isPartitioned() {
    return !partitionColumns.isEmpty();
  }

  /** The format of this table or one of its partitions, with the table's properties laid under. */
  public StorageFormat effectiveFormat(Storage stored) {
    StorageFormat format = stored.format();
    Map<String, String> merged = new HashMap<>(properties);
    merged.putAll(format.properties());
    return new StorageFormat(format.serde(), format.inputFormat(), format.outputFormat(), merged);
  }
}
