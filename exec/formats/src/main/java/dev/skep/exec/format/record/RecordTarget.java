package dev.skep.exec.format.record;

import dev.skep.exec.format.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;

/** Takes the records of a new file. Closing it completes the file. */
public interface RecordTarget extends Closeable {
  /** Where the next record's bytes are to be appended. */
  ByteBuilder buffer();

  void endRecord() throws IOException;
}
