package dev.skep.exec.write;

import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.ResourceScope;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A staged file being written. It gathers stray rows, so that its format sees large batches. */
final class OpenFile {
  /** Two inserts into one target may end in the same task, so the attempt's name is not enough. */
  private static final AtomicLong NUMBERS = new AtomicLong();

  /** Many files may be open, so each gathers only this part of a batch. */
  private static final int PENDING_DIVISOR = 8;

  private final FileSink sink;
  private final PartitionBucket destination;
  private final TaskContext context;
  private final String path;
  private final BatchSink writer;
  private final ResourceScope resources;
  private Batch pending;
  private long pendingBytes;
  private long rows;

  OpenFile(FileSink sink, PartitionBucket destination, TaskContext context) {
    this.sink = sink;
    this.destination = destination;
    this.context = context;
    String name = sink.id() + "-" + context.attemptName() + "-" + NUMBERS.incrementAndGet();
    this.path = Locations.child(sink.stagingDirectory(), name + sink.extension(context.settings()));
    context.checkCancelled();
    this.resources = new ResourceScope(path);
    this.writer =
        context.openIn(
            resources,
            () -> Formats.of(sink.format()).write(path, sink.format(), sink.schema(), context));
    this.pending = Batch.allocate(sink.schema().stream().map(Field::type).toList(), 0);
  }

  /** Writes the data columns of rows that are chosen as in {@link Vector#copyFrom}. */
  void add(Batch batch, int @Nullable [] selected, int from, int count) {
    rows += count;
    Vector[] columns = new Vector[pending.width()];
    Arrays.setAll(columns, batch::column);
    Batch data = new Batch(columns, batch.size());
    long enough = context.batchBytes() / PENDING_DIVISOR;
    data.forEachSlice(
        selected,
        from,
        count,
        context.batchBytes(),
        (start, length, bytes) -> {
          if (length == data.size() && (length >= Batch.ROWS / 4 || bytes >= enough)) {
            flush();
            writer.accept(data);
            return;
          }
          pending.append(data, selected, start, length);
          pendingBytes += bytes;
          if (pending.size() >= Batch.ROWS / 2 || pendingBytes >= enough) {
            flush();
          }
        });
  }

  StagedFile finish() {
    flush();
    writer.finish();
    resources.close();
    long bytes = seal(path, context.settings());
    return new StagedFile(sink.id(), destination, context.taskIndex(), path, rows, bytes);
  }

  /** Makes a closed file outlast a power cut, before it replaces others. Returns its length. */
  static long seal(String path, Settings settings) {
    Volume volume = Volume.of(path, settings);
    volume.sync(path);
    return volume.status(path).orElseThrow().length();
  }

  private void flush() {
    if (pending.size() > 0) {
      writer.accept(pending);
      pending.reset();
      if (pendingBytes > 2 * context.batchBytes() / PENDING_DIVISOR) {
        pending = Batch.allocate(pending.types(), 0);
      }
      pendingBytes = 0;
    }
  }
}
