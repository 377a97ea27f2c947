package dev.skep.hive.format;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.RowDecoder;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A user's SerDe on lines that Skep reads and writes, with its splitting and codecs. */
final class LineSerDe implements SerDe {
  @Override
  public Decoder decoder(ReadRequest request, TaskContext context) {
    UserSerDe.Reader reader =
        new UserSerDe(new UserTable(request.storage(), request.schema(), context.settings()))
            .reader(request);
    org.apache.hadoop.io.Text line = new org.apache.hadoop.io.Text();
    return new RowDecoder(request, context) {
      @Override
      protected boolean decode(Text record, int row, @Nullable Object[] values) {
        line.set(record.bytes(), record.start(), record.length());
        reader.read(line, values, () -> badData.locate(row));
        return true;
      }
    };
  }

  @Override
  public Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    BiFunction<Batch, Integer, Writable> writer =
        new UserSerDe(new UserTable(storage, schema, context.settings())).writer(schema);
    return (batch, row, out) -> append(writer.apply(batch, row), storage.serde(), out);
  }

  /** The user's class minds {@code serialization.encoding} itself. */
  @Override
  public boolean isText() {
    return false;
  }

  /** Appends the bytes of a Text or BytesWritable. */
  static void append(@Nullable Writable record, String source, ByteBuilder out) {
    if (!(record instanceof BinaryComparable bytes)) {
      throw ErrorCode.USER_CODE_FAILED.raise(
          source,
          "it gave "
              + (record == null ? null : record.getClass().getName())
              + " where Text or BytesWritable is needed");
    }
    out.write(bytes.getBytes(), 0, bytes.getLength());
  }
}
