package dev.skep.tables.iceberg.read;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappingUtil;

/** Compares the field ids that a file may have from another table with those of a schema. */
public final class MisnumberedFields {
  private final FileColumns columns;

  public MisnumberedFields(Schema schema) {
    columns = ColumnPlanner.plan(schema, MappingUtil.create(schema));
  }

  /** The fields that would not be read from the file's columns of their names. */
  public Set<String> in(FileEntry file, StorageFormat format, TaskContext context) {
    Set<String> found = new TreeSet<>();
    ReadRequest request =
        new ReadRequest(
            format,
            columns.schema(),
            IntStream.range(0, columns.schema().size()).boxed().toList(),
            List.of(),
            columns.mapping().notingMisnumbered(found));
    try {
      // The fields are matched even for a split without rows.
      Formats.of(format)
          .read(new FileSplit(file, 0, 0), request, context, new EachBatch(batch -> {}));
    } catch (SkepException e) {
      // Columns that are matched wrongly may not even have the right types.
      if (found.isEmpty()) {
        throw e;
      }
    }
    return found;
  }
}
