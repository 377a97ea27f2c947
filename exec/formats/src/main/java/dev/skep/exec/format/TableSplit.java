package dev.skep.exec.format;

import dev.skep.exec.type.Field;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A split with what the catalog says of its partition, or of its table if there are none.
 *
 * @param schema the partition's data columns, which may differ from the table's
 * @param partitionValues boxed, in the order of the table's partition columns
 * @param reading as in {@link TableFile}
 */
public record TableSplit(
    FileSplit split,
    StorageFormat storage,
    List<Field> schema,
    List<@Nullable Object> partitionValues,
    @Nullable FileReading reading)
    implements Serializable {
  /** Another range of the same file. */
  public TableSplit withRange(long start, long length) {
    return new TableSplit(
        new FileSplit(split.file(), start, length), storage, schema, partitionValues, reading);
  }
}
