package dev.skep.exec.write;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import java.util.function.Consumer;

/** Reads files outside any job, to merge them or to count their rows. */
public final class WholeFiles {
  private WholeFiles() {}

  public static void read(
      FileEntry file, ReadRequest request, TaskContext context, Consumer<Batch> action) {
    Formats.of(request.storage())
        .read(new FileSplit(file, 0, file.length()), request, context, sink(action));
  }

  /** Reads a file as its table has it. */
  public static void read(
      TableSplit split, List<ScanField> fields, TaskContext context, Consumer<Batch> action) {
    TableReader.read(split, fields, List.of(), context, sink(action));
  }

  private static BatchSink sink(Consumer<Batch> action) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        action.accept(batch);
      }

      @Override
      public void finish() {}
    };
  }
}
