package dev.skep.exec.format.avro;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.PositionedSink;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.record.SplitStream;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** An open Avro file. */
final class AvroFile implements Closeable {
  /** More than a block of no rows takes, whatever its codec. */
  private static final int EMPTY_BLOCK_BYTES = 48;

  private static final int BLOCK_HEADER_BYTES = 20;
  private static final String UNKNOWN_CODEC = "Unrecognized codec: ";

  private final FileEntry entry;
  private final TaskContext context;
  private final SplitStream in;
  private final DataFileReader<List<?>> blocks;
  private ValueReaders.ValueReader rows = decoder -> null;

  AvroFile(FileEntry entry, TaskContext context) throws IOException {
    this.entry = entry;
    this.context = context;
    this.in = new SplitStream(entry, 0, context);
    try {
      FileKind kind = FileKind.of(in.readNBytes(FileKind.HEAD_BYTES));
      if (kind != FileKind.AVRO) {
        throw new IOException(kind.mismatch(FileKind.AVRO));
      }
      in.seek(0);
      blocks = new DataFileReader<>(new Input(), new RowReader());
      // The library takes a block that is cut short for the end of the file.
      if (!Arrays.equals(markBefore(blocks.previousSync()), markBefore(entry.length()))) {
        throw new IOException("the file is cut short");
      }
      String codec = blocks.getMetaString(DataFileConstants.CODEC);
      if (DataFileConstants.XZ_CODEC.equals(codec)) {
        throw new IOException("the codec xz is not supported");
      }
    } catch (IOException e) {
      in.close();
      throw e;
    } catch (RuntimeException e) {
      in.close();
      throw headerFailure(e);
    }
  }

  Schema schema() {
    return blocks.getSchema();
  }

  void push(FileSplit split, ReadRequest request, @Nullable Schema declared, BatchSink sink)
      throws IOException {
    if (schema().getType() != Schema.Type.RECORD) {
      throw new IOException("its rows are not records, so it has no columns");
    }
    TimeRules times = AvroSettings.forReading(blocks::getMetaString, context.settings());
    List<Field> columns = request.columns().stream().map(request.schema()::get).toList();
    rows =
        request.mapping() instanceof FieldIds ids
            ? NumberedReaders.of(schema(), ids, times, context)
                .record(schema(), columns, ids.requested(request))
            : new ValueReaders(times, context).record(schema(), columns, declared);
    Batch batch = Batch.allocate(columns.stream().map(Field::type).toList(), 0);
    long end = split.start() + split.length();
    long firstBlock = blocks.previousSync();
    blocks.sync(split.start());
    if (sink instanceof PositionedSink positioned && !blocks.pastSync(end)) {
      long position = rowsBetween(firstBlock, blocks.previousSync());
      positioned.moveTo(position, position);
    }
    while (sink.wantsMore() && fill(batch, end)) {
      context.checkCancelled();
      sink.accept(batch);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Steps from one block's header to the next, which holds its rows and bytes as two numbers. */
  private long rowsBetween(long start, long end) throws IOException {
    long resume = in.position();
    long count = 0;
    long at = start;
    while (at < end) {
      in.seek(at);
      InputStream header = new ByteArrayInputStream(in.readNBytes(BLOCK_HEADER_BYTES));
      int length = header.available();
      Decoder numbers = DecoderFactory.get().directBinaryDecoder(header, null);
      count += numbers.readLong();
      long bytes = Math.max(0, numbers.readLong());
      at += length - header.available() + bytes + DataFileConstants.SYNC_SIZE;
    }
    if (at != end) {
      throw new IOException("damaged before byte " + end);
    }
    in.seek(resume);
    return count;
  }

  private boolean fill(Batch batch, long end) throws IOException {
    batch.reset();
    try {
      while (!batch.isFull(context.batchBytes()) && !blocks.pastSync(end) && hasRow()) {
        batch.appendRow(blocks.next(null));
      }
    } catch (SkepException e) {
      throw e;
    } catch (RuntimeException e) {
      // The library wraps what it and the value readers say of a file; the rest are accidents.
      String reason =
          e.getCause() instanceof IOException cause && cause.getMessage() != null
              ? ": " + cause.getMessage()
              : "";
      throw new IOException("damaged after byte " + blocks.previousSync() + reason, e);
    }
    return batch.size() > 0;
  }

  private static IOException headerFailure(RuntimeException cause) {
    String message = String.valueOf(cause.getMessage());
    return new IOException(
        message.startsWith(UNKNOWN_CODEC)
            ? "the codec " + message.substring(UNKNOWN_CODEC.length()) + " is not supported"
            : "its header or schema is damaged",
        cause);
  }

  private boolean hasRow() throws IOException {
    if (blocks.hasNext()) {
      return true;
    } else if (entry.length() - blocks.previousSync() > EMPTY_BLOCK_BYTES) {
      throw new IOException("damaged after byte " + blocks.previousSync());
    }
    return false;
  }

  private byte[] markBefore(long position) throws IOException {
    in.seek(position - DataFileConstants.SYNC_SIZE);
    return in.readNBytes(DataFileConstants.SYNC_SIZE);
  }

  private final class RowReader implements DatumReader<List<?>> {
    @Override
    public void setSchema(Schema schema) {}

    @Override
    public List<?> read(@Nullable List<?> reused, Decoder decoder) throws IOException {
      return (List<?>) Objects.requireNonNull(rows.read(decoder));
    }
  }

  /** Buffered, because the library looks for the start of a block one byte at a time. */
  private final class Input implements SeekableInput {
    private InputStream buffered = new BufferedInputStream(in);
    private long position;

    @Override
    public void seek(long newPosition) {
      in.seek(newPosition);
      buffered = new BufferedInputStream(in);
      position = newPosition;
    }

    @Override
    public long tell() {
      return position;
    }

    @Override
    public long length() {
      return entry.length();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = buffered.read(buffer, offset, length);
      position += Math.max(count, 0);
      return count;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
