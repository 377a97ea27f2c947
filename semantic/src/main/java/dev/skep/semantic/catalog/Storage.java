package dev.skep.semantic.catalog;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.type.Field;
import java.util.List;

/**
 * The files of a table or partition.
 *
 * @param columns the data columns, without the partition columns
 * @param location the folder, as a URI
 */
public record Storage(List<TableColumn> columns, StorageFormat format, String location) {
  public List<Field> schema() {
    return columns.stream().map(TableColumn::field).toList();
  }
}
