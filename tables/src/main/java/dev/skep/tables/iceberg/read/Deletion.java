package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.storage.FileEntry;
import java.io.Serializable;
import java.util.List;

/** A file that deletes rows of data files. */
sealed interface Deletion extends Serializable {
  /** Rows of a data file's path and a position in it. */
  record ByPosition(FileEntry file, StorageFormat format) implements Deletion {}

  /** A bitmap of one data file's positions, in a range of a Puffin file. */
  record ByBitmap(FileEntry file, long offset, int length) implements Deletion {}

  /** Rows with the values that the deleted rows have in some fields. */
  record ByValue(FileEntry file, StorageFormat format, List<Integer> fieldIds)
      implements Deletion {}
}
