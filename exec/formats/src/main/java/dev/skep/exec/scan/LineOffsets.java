package dev.skep.exec.scan;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.format.record.RecordFormat;
import dev.skep.exec.format.record.RecordSource;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** BLOCK__OFFSET__INSIDE__FILE. Only for a line of plain text is Hive's value one of the row. */
final class LineOffsets implements ColumnSource {
  private final LongVector offsets = new LongVector(PrimitiveType.BIGINT, 0);
  private int lines;

  void read(FileSplit split, ReadRequest request, TaskContext context, BatchSink sink) {
    if (!(Formats.of(request.storage()) instanceof RecordFormat format)
        || StreamCodec.ofFile(split.file().path()) != null) {
      throw unsupported();
    }
    format.read(split, request, context, sink, this::watching);
  }

  @Override
  public Vector load(StoredRows stored, int @Nullable [] rows, int count) {
    if (stored.size() != lines) {
      throw unsupported();
    }
    return offsets;
  }

  private RecordSource watching(RecordSource source) {
    return new RecordSource() {
      @Override
      public @Nullable Records next() throws IOException {
        Records records = source.next();
        if (records != null) {
          note(records);
        }
        return records;
      }

      @Override
      public void close() throws IOException {
        source.close();
      }
    };
  }

  private void note(Records records) {
    if (records.offset < 0) {
      throw unsupported();
    }
    lines = records.count;
    offsets.ensureCapacity(lines);
    for (int line = 0; line < lines; line++) {
      offsets.values[line] = records.offset + records.starts[line];
    }
  }

  private static SkepException unsupported() {
    return ErrorCode.UNSUPPORTED.raise(
        "BLOCK__OFFSET__INSIDE__FILE, unless each line of an uncompressed text file is a row,");
  }
}
