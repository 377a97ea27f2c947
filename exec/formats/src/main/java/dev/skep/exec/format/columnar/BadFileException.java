package dev.skep.exec.format.columnar;

import dev.skep.exec.format.FileKind;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.type.DataType;
import java.io.IOException;

/** A file that is corrupt or does not fit its table. {@link ColumnarFormat} adds its name. */
public final class BadFileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadFileException(String reason) {
    super(reason);
  }

  public static BadFileException corrupt(String detail) {
    return new BadFileException("the file is corrupt: " + detail);
  }

  /** For a number in the metadata that stands for nothing known, such as "a codec". */
  public static BadFileException unknown(String kind) {
    return new BadFileException("it uses " + kind + " that is not supported, perhaps a newer one");
  }

  /** For a file whose end is not that of the expected kind. */
  public static BadFileException notA(FileKind expected, InputFile file) throws IOException {
    FileKind found = FileKind.of(file.stream(0).readNBytes(FileKind.HEAD_BYTES));
    return new BadFileException(
        found == expected
            ? "the file is cut short, or still being written"
            : found.mismatch(expected));
  }

  public static BadFileException mismatch(String column, Object stored, DataType declared) {
    return new BadFileException(
        "column '" + column + "' holds " + stored + ", which cannot be read as " + declared);
  }
}
