package dev.skep.exec.format.columnar;

import dev.skep.exec.type.DataType;

/** A file that is corrupt or does not fit its table. {@link ColumnarFormat} adds its name. */
public final class BadFileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadFileException(String reason) {
    super(reason);
  }

  public static BadFileException corrupt(String detail) {
    return new BadFileException("the file is corrupt: " + detail);
  }

  public static BadFileException mismatch(String column, Object stored, DataType declared) {
    return new BadFileException(
        "column '" + column + "' holds " + stored + ", which cannot be read as " + declared);
  }
}
