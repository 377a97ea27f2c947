package dev.skep.tables.layout;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The data files of one partition, or of a table that has none.
 *
 * @param format with the table's properties laid under
 * @param schema the data columns, which may differ from the table's
 * @param values boxed, in the order of the table's partition columns
 */
public record PartitionFiles(
    StorageFormat format,
    List<Field> schema,
    List<@Nullable Object> values,
    List<TableFile> files) {
  public long bytes() {
    return files.stream().mapToLong(file -> file.entry().length()).sum();
  }
}
