package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.BadFileException;
import java.io.IOException;

/** Says why a footer or a page header did not parse. */
final class ThriftErrors {
  private ThriftErrors() {}

  /** Thrift reports a number that its enum lacks as a field that is missing. */
  static BadFileException explain(IOException failure, String what) {
    String message = String.valueOf(failure.getMessage());
    BadFileException explained = BadFileException.corrupt(what + " is invalid");
    if (message.contains("Required field 'codec'")) {
      explained = BadFileException.unknown("a codec");
    } else if (message.contains("Required field 'encoding'")) {
      explained = BadFileException.unknown("an encoding");
    }
    explained.initCause(failure);
    return explained;
  }
}
