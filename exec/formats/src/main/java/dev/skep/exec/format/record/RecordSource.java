package dev.skep.exec.format.record;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of one split. */
public interface RecordSource extends Closeable {
  /** At least one record, valid until the next call; null at the end. */
  @Nullable Records next() throws IOException;
}
