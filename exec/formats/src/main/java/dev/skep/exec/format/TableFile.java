package dev.skep.exec.format;

import dev.skep.exec.storage.FileEntry;
import org.jspecify.annotations.Nullable;

/**
 * A file that holds rows of a table.
 *
 * @param reading null if all its rows are the table's, as they are stored
 */
public record TableFile(FileEntry entry, @Nullable FileReading reading) {
  public static TableFile plain(FileEntry entry) {
    return new TableFile(entry, null);
  }

  public @Nullable ColumnMapping mapping() {
    return reading == null ? null : reading.mapping();
  }
}
