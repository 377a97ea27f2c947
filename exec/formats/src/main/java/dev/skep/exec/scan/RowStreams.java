package dev.skep.exec.scan;

import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.RecordFormat;
import dev.skep.exec.format.text.LineReader;
import dev.skep.exec.format.text.LineWriter;
import dev.skep.exec.format.text.TextFiles;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;

/** Rows as lines of a stream, as scripts take and give them. */
public final class RowStreams {
  private RowStreams() {}

  /** Finishing the sink closes the stream. */
  public static BatchSink writer(
      OutputStream out, StorageFormat storage, List<Field> schema, TaskContext context) {
    return lines(storage)
        .encode(new LineWriter(out, "\n"), "a script's input", storage, schema, context);
  }

  /** Pushes the rows of a stream that messages call {@code name}. Does not finish the sink. */
  public static void read(
      InputStream in,
      String name,
      StorageFormat storage,
      List<Field> schema,
      TaskContext context,
      BatchSink sink) {
    List<Integer> columns = IntStream.range(0, schema.size()).boxed().toList();
    ReadRequest request = new ReadRequest(storage, schema, columns, List.of());
    try {
      lines(storage).decode(LineReader.of(in, name, context.settings()), request, context, sink);
    } catch (IOException e) {
      throw FileErrors.unreadable(name, e);
    }
  }

  private static RecordFormat lines(StorageFormat storage) {
    return new RecordFormat(TextFiles.LINES, TextFiles.LINES, Formats.lineSerDe(storage));
  }
}
