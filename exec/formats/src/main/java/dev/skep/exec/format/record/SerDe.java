package dev.skep.exec.format.record;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import java.util.List;

/** Turns byte records into rows and back. */
public interface SerDe {
  /** Decodes one split. */
  interface Decoder {
    /** The batch may point into the records, and lasts until the next call. */
    Batch decode(Records records);
  }

  /** Encodes one file. */
  interface Encoder {
    void encode(Batch batch, int row, ByteBuilder out);
  }

  Decoder decoder(ReadRequest request, TaskContext context);

  Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context);

  /** Whether records are characters, to which {@code serialization.encoding} applies. */
  default boolean isText() {
    return true;
  }
}
