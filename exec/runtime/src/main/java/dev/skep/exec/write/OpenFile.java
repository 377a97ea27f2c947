package dev.skep.exec.write;

import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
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

  private final FileSink sink;
  private final Destination destination;
  private final TaskContext context;
  private final String path;
  private final BatchSink writer;
  private final Batch pending;
  private long rows;

  OpenFile(FileSink sink, Destination destination, TaskContext context) {
    this.sink = sink;
    this.destination = destination;
    this.context = context;
    String name = sink.id() + "-" + context.attemptName() + "-" + NUMBERS.incrementAndGet();
    this.path = Locations.child(sink.stagingDirectory(), name + sink.extension(context.settings()));
    this.writer = Formats.of(sink.format()).write(path, sink.format(), sink.schema(), context);
    this.pending = Batch.allocate(sink.schema().stream().map(Field::type).toList(), 0);
  }

  /** Writes the data columns of rows that are chosen as in {@link Vector#copyFrom}. */
  void add(Batch batch, int @Nullable [] selected, int from, int count) {
    rows += count;
    if (count == batch.size() && count >= Batch.ROWS / 4) {
      flush();
      Vector[] columns = new Vector[pending.width()];
      Arrays.setAll(columns, batch::column);
      writer.accept(new Batch(columns, count));
      return;
    }
    pending.append(batch, selected, from, count);
    if (pending.size() >= Batch.ROWS / 2) {
      flush();
    }
  }

  StagedFile finish() {
    flush();
    writer.finish();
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
    }
  }
}
