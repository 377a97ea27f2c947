package dev.skep.exec.format.sequence;

import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.binary.VarInts;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.format.delimited.Cells;
import dev.skep.exec.format.delimited.Dialect;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.format.record.Origin;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the requested columns of a split's row groups, and skips the others. */
final class RcFileReader implements Batch.Loader {
  /** A column of the current row group; cell {@code r} ends at {@code bounds[r + 1]}. */
  private record Column(byte[] data, int[] bounds) {}

  private final SyncedInput in;
  private final ReadRequest request;
  private final TaskContext context;
  private final @Nullable StreamCodec codec;
  private final int storedColumns;
  private final List<CellEncoding.Reader> readers = new ArrayList<>();
  private final Map<Integer, Column> columns = new HashMap<>();
  private final Batch batch;
  private int firstInGroup;
  private long rowsBefore;

  RcFileReader(
      SyncedInput in,
      Origin origin,
      CellEncoding encoding,
      ReadRequest request,
      TaskContext context)
      throws IOException {
    this.in = in;
    this.request = request;
    this.context = context;
    boolean sequenceHeader = in.readMagic(FileKind.RCFILE) == 'S';
    if (sequenceHeader) {
      in.readString();
      in.readString();
    }
    boolean compressed = in.readBoolean();
    in.skip(sequenceHeader ? 1 : 0);
    codec = compressed ? in.readCodec() : null;
    String count = in.readMetadata().getOrDefault(RcFileFormat.COLUMN_COUNT, "");
    if (!count.matches("\\d{1,9}")) {
      throw in.damaged();
    }
    storedColumns = Integer.parseInt(count);
    in.endHeader();
    if (storedColumns > request.schema().size()) {
      context
          .warnings()
          .dropped("columns that the table does not declare were ignored", () -> "it has " + count);
    }

    Dialect dialect = Dialect.of(request.storage(), context.settings());
    BadData badData = new BadData(context.warnings());
    badData.locateBy(row -> origin.locate(rowsBefore + firstInGroup + row));
    request
        .columns()
        .forEach(i -> readers.add(encoding.reader(request.schema().get(i), dialect, badData)));
    batch = new Batch(readers.size(), this);
  }

  void pushTo(BatchSink sink) throws IOException {
    while (sink.wantsMore() && in.nextRecord()) {
      int rows = readGroup();
      for (firstInGroup = 0; firstInGroup < rows && sink.wantsMore(); firstInGroup += Batch.ROWS) {
        context.checkCancelled();
        batch.advance(Math.min(Batch.ROWS, rows - firstInGroup));
        sink.accept(batch);
      }
      rowsBefore += rows;
    }
  }

  @Override
  public Vector load(int index, int @Nullable [] rows, int count) {
    int stored = request.columns().get(index);
    Column column = columns.get(stored);
    if (column == null) {
      Vector absent = Vector.of(request.schema().get(stored).type(), batch.size());
      IntStream.range(0, batch.size()).forEach(absent::setNull);
      return absent;
    }
    return readers
        .get(index)
        .read(
            new Cells(column.data(), column.bounds(), firstInGroup, 1, 0),
            batch.size(),
            rows,
            count);
  }

  private int readGroup() throws IOException {
    in.skip(2 * Integer.BYTES);
    ByteBuffer key = ByteBuffer.wrap(readStored(in.readInt()));
    Set<Integer> wanted = Set.copyOf(request.columns());
    try {
      int rows = Math.toIntExact(VarInts.read(key));

      for (int i = 0; i < storedColumns; i++) {
        long storedBytes = VarInts.read(key);
        long plainBytes = VarInts.read(key);
        int lengthsBytes = Math.toIntExact(VarInts.read(key));
        if (wanted.contains(i)) {
          byte[] data = plainBytes == 0 ? skipped(storedBytes) : readStored(storedBytes);
          int[] bounds = bounds(key.slice(key.position(), lengthsBytes), rows, data.length);
          columns.put(i, new Column(Arrays.copyOf(data, data.length + Records.PADDING), bounds));
        } else {
          in.skip(storedBytes);
        }
        key.position(key.position() + lengthsBytes);
      }
      return rows;
    } catch (BufferUnderflowException
        | IndexOutOfBoundsException
        | IllegalArgumentException
        | ArithmeticException
        | NegativeArraySizeException e) {
      throw new IOException(in.damaged().getMessage(), e);
    }
  }

  /** A negative number repeats the length before it. */
  private int[] bounds(ByteBuffer lengths, int rows, int bytes) throws IOException {
    int[] bounds = new int[rows + 1];
    int length = 0;
    for (int row = 0; row < rows; ) {
      int next = Math.toIntExact(VarInts.read(lengths));
      length = next < 0 ? length : next;
      for (int repeats = next < 0 ? ~next : 1; repeats > 0; repeats--, row++) {
        bounds[row + 1] = Math.addExact(bounds[row], length);
      }
    }
    if (bounds[rows] != bytes) {
      throw in.damaged();
    }
    return bounds;
  }

  private byte[] skipped(long length) throws IOException {
    in.skip(length);
    return Bytes.NONE;
  }

  private byte[] readStored(long length) throws IOException {
    byte[] stored = in.readBytes(length);
    return codec == null ? stored : codec.decompress(stored);
  }
}
