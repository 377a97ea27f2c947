package dev.skep.exec.format;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** Reads and writes one kind of file. Failures are {@code SkepException}s that name the file. */
public interface FileFormat {
  /** Whether byte ranges of this file can be read apart. */
  boolean splittable(FileEntry file, StorageFormat storage, Settings settings);

  /** Whether {@link #read} tells a {@link PositionedSink} where the rows of any split lie. */
  default boolean locatesRows() {
    return false;
  }

  /**
   * Pushes the split's rows, in the types of the request's schema, while the sink wants more. Does
   * not finish the sink.
   */
  void read(FileSplit split, ReadRequest request, TaskContext context, BatchSink sink);

  FileStatistics statistics(FileEntry file, ReadRequest request, TaskContext context);

  /** The columns that a file declares, for CREATE TABLE LIKE FILE. */
  default List<Field> schemaOf(FileEntry file, TaskContext context) {
    throw ErrorCode.UNSUPPORTED.raise("taking columns from a file that is not ORC or Parquet");
  }

  /** What a new file's name ends in, such as ".gz"; often nothing. */
  String extension(StorageFormat storage, Settings settings);

  /** Refuses properties and settings that ask more of new files than the writer gives. */
  default void checkWritable(StorageFormat storage, Settings settings) {}

  /** Creates a file, which is complete and closed once the sink is finished. */
  BatchSink write(String path, StorageFormat storage, List<Field> schema, TaskContext context);

  /** Creates a file whose fields have ids. */
  default MeasuredWriter write(
      String path, StorageFormat storage, NumberedSchema schema, TaskContext context) {
    throw ErrorCode.UNSUPPORTED.raise("field ids in a file that is not Parquet, ORC or Avro");
  }
}
