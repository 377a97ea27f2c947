package dev.skep.exec.format.binary;

import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.RowDecoder;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LazyBinarySerDe: a row is a binary struct. */
public final class LazyBinarySerDe implements SerDe {
  @Override
  public Decoder decoder(ReadRequest request, TaskContext context) {
    int needed = request.columns().stream().mapToInt(column -> column + 1).max().orElse(0);
    @Nullable Object[] fields = new Object[needed];
    return new RowDecoder(request, context) {
      @Override
      protected boolean decode(Text record, int row, @Nullable Object[] values) {
        ByteBuffer in = ByteBuffer.wrap(record.bytes(), record.start(), record.length());
        Arrays.fill(fields, null);
        try {
          for (int i = 0, flags = 0; i < needed && in.hasRemaining(); i++) {
            flags = BinaryReader.flags(in, i, flags);
            fields[i] =
                (flags & 1) == 0 ? null : BinaryReader.read(in, request.schema().get(i).type());
          }
        } catch (RuntimeException e) {
          badData.report("binary rows that do not fit their table ended in NULLs", row, record);
        }
        if (in.hasRemaining()) {
          badData.dropped("fields after the table's last column were ignored", row, Text.EMPTY);
        }
        Arrays.setAll(values, i -> fields[request.columns().get(i)]);
        return true;
      }
    };
  }

  @Override
  public Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    return (batch, row, out) ->
        BinaryWriter.writeStruct(schema, i -> batch.column(i).get(row), out);
  }

  @Override
  public boolean isText() {
    return false;
  }
}
