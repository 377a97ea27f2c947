package dev.skep.semantic.catalog;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files of a table or partition.
 *
 * @param columns the data columns, without the partition columns
 * @param location the folder, as a URI; empty for a view
 */
public record Storage(
    List<TableColumn> columns,
    StorageFormat format,
    String location,
    @Nullable Bucketing bucketing) {
  public Storage(List<TableColumn> columns, StorageFormat format, String location) {
    this(columns, format, location, null);
  }

  public List<Field> schema() {
    return columns.stream().map(TableColumn::field).toList();
  }

  /** For new files. Hive finds a struct's field in ORC only if it is spelt as it was declared. */
  public List<Field> writtenSchema() {
    return FormatDescriptor.ofOutput(format) == FormatDescriptor.ORC
        ? columns.stream().map(each -> new Field(each.name(), each.declaredType())).toList()
        : schema();
  }

  public Storage withColumns(List<TableColumn> changed) {
    return new Storage(changed, format, location, bucketing);
  }

  public Storage withFormat(StorageFormat changed) {
    return new Storage(columns, changed, location, bucketing);
  }

  public Storage withLocation(String changed) {
    return new Storage(columns, format, changed, bucketing);
  }

  public Storage withBucketing(@Nullable Bucketing changed) {
    return new Storage(columns, format, location, changed);
  }
}
