package dev.skep.exec.format;

import dev.skep.exec.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read from a file.
 *
 * @param schema all data columns that the catalog declares for the file
 * @param columns the indexes into {@code schema} of the batches' columns, each once; perhaps none
 * @param mapping null if the format finds the columns in its own way
 */
public record ReadRequest(
    StorageFormat storage,
    List<Field> schema,
    List<Integer> columns,
    List<ColumnRange> ranges,
    @Nullable ColumnMapping mapping) {
  public ReadRequest(
      StorageFormat storage, List<Field> schema, List<Integer> columns, List<ColumnRange> ranges) {
    this(storage, schema, columns, ranges, null);
  }
}
