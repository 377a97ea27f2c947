package dev.skep.tables.layout;

import dev.skep.exec.format.FileStatistics;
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
 * @param recorded what the table itself says of all the files of the scan, if it keeps such a
 *     record
 */
public record PartitionFiles(
    StorageFormat format,
    List<Field> schema,
    List<@Nullable Object> values,
    List<TableFile> files,
    @Nullable FileStatistics recorded) {
  public PartitionFiles(
      StorageFormat format,
      List<Field> schema,
      List<@Nullable Object> values,
      List<TableFile> files) {
    this(format, schema, values, files, null);
  }

  public long bytes() {
    return files.stream().mapToLong(file -> file.entry().length()).sum();
  }
}
