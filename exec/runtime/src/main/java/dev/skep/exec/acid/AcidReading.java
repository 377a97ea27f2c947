package dev.skep.exec.acid;

import dev.skep.exec.format.ColumnMapping;
import dev.skep.exec.format.FileReading;
import dev.skep.exec.format.FileRows;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.StoredColumns;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file of a full ACID table is read.
 *
 * @param group see {@link AcidColumn#GROUP}
 * @param deletes the files of delete events for this file's bucket
 */
public record AcidReading(Keys keys, long group, List<EventFile> deletes) implements FileReading {
  /** Where a file's row keys come from. */
  public sealed interface Keys extends Serializable {}

  /** The file holds events, and so its keys. */
  public record Stored(EventFile file) implements Keys {}

  /**
   * A plain file that was loaded, or was there before the table became transactional. Its rows are
   * numbered on from those of the files before it.
   *
   * @param siblings all such files of its folder and bucket, by path
   */
  public record Counted(long writeId, int bucketProperty, List<FileEntry> siblings)
      implements Keys {}

  @Override
  public @Nullable ColumnMapping mapping() {
    return keys instanceof Stored stored ? stored.file().columns() : null;
  }

  @Override
  public FileRows open(FileSplit split, StoredColumns columns, TaskContext context) {
    return new AcidRows(this, split, columns, context);
  }
}
