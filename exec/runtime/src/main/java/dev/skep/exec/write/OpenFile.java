package dev.skep.exec.write;

import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.ResourceScope;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.concurrent.atomic.AtomicLong;

/** A staged file being written. */
final class OpenFile implements BatchSink {
  /** Two inserts into one target may end in the same task, so the attempt's name is not enough. */
  private static final AtomicLong NUMBERS = new AtomicLong();

  private final FileSink sink;
  private final PartitionBucket destination;
  private final TaskContext context;
  private final String path;
  private final BatchSink writer;
  private final ResourceScope resources;
  private long rows;

  OpenFile(FileSink sink, PartitionBucket destination, TaskContext context) {
    this.sink = sink;
    this.destination = destination;
    this.context = context;
    String name = sink.id() + "-" + context.attemptName() + "-" + NUMBERS.incrementAndGet();
    this.path = Locations.child(sink.stagingDirectory(), name + sink.extension(context.settings()));
    context.checkCancelled();
    this.resources = new ResourceScope(path);
    FileEncoding encoding = sink.encoding();
    this.writer =
        context.openIn(
            resources,
            () ->
                encoding != null
                    ? encoding.write(path, sink, destination, context)
                    : Formats.of(sink.format()).write(path, sink.format(), sink.schema(), context));
  }

  @Override
  public void accept(Batch batch) {
    rows += batch.size();
    writer.accept(batch);
  }

  @Override
  public void finish() {
    context.report(close());
  }

  StagedFile close() {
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
}
