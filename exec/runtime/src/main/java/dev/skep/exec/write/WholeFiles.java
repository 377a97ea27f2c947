package dev.skep.exec.write;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.function.Consumer;

/** Reads files outside any job, to merge them or to count their rows. */
public final class WholeFiles {
  private WholeFiles() {}

  public static void read(
      FileEntry file, ReadRequest request, TaskContext context, Consumer<Batch> action) {
    BatchSink sink =
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            action.accept(batch);
          }

          @Override
          public void finish() {}
        };
    Formats.of(request.storage())
        .read(new FileSplit(file, 0, file.length()), request, context, sink);
  }
}
