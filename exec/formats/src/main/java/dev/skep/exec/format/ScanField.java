package dev.skep.exec.format;

import dev.skep.exec.type.Field;
import java.io.Serializable;

/**
 * A column that a table scan gives.
 *
 * @param index into the table's data or partition columns, or among a layout's own
 * @param field the name and type that the table declares
 */
public record ScanField(Source source, int index, Field field) implements Serializable {
  /** Where the values come from. */
  public enum Source {
    DATA,
    PARTITION,
    /** INPUT__FILE__NAME. */
    FILE_NAME,
    /** BLOCK__OFFSET__INSIDE__FILE: the byte of a text file at which the row starts. */
    OFFSET,
    /** The row's position in its file; see {@link StoredRows}. */
    POSITION,
    /** What the file's {@link FileReading} makes of the index; NULL if it has none. */
    LAYOUT
  }
}
