package dev.skep.tables.iceberg.write;

import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Metrics;
import org.jspecify.annotations.Nullable;

/** Writes position delete files: one for each partition, or one for each data file. */
final class PositionOutput implements DeleteOutput {
  private final int write;
  private final FileTemplate template;
  private final boolean filePerSubject;
  private final TaskContext context;
  private final Batch pending;
  private @Nullable Subject subject;
  private Text path = Text.EMPTY;
  private @Nullable MeasuredFile file;
  private boolean hasSeveralSubjects;

  PositionOutput(int write, FileTemplate template, boolean filePerSubject, TaskContext context) {
    this.write = write;
    this.template = template;
    this.filePerSubject = filePerSubject;
    this.context = context;
    this.pending = Batch.allocate(template.stored().types(), 0);
  }

  @Override
  public void begin(Subject next) {
    if (subject == null || filePerSubject || !subject.sharesPartitionWith(next)) {
      finish();
    }
    hasSeveralSubjects = file != null || pending.size() > 0;
    subject = next;
    path = Text.of(next.location());
  }

  @Override
  public void delete(long position) {
    pending.appendRow(List.of(path, position));
    if (pending.isFull(context.batchBytes()) && flush().isFull()) {
      finish();
    }
  }

  private MeasuredFile flush() {
    if (file == null) {
      Subject current = Objects.requireNonNull(subject);
      file = new MeasuredFile(template, current.spec(), current.partition(), "-deletes", context);
    }
    file.add(pending);
    pending.reset();
    return file;
  }

  @Override
  public void finish() {
    MeasuredFile finished = pending.size() > 0 ? flush() : file;
    if (finished == null || subject == null) {
      return;
    }
    finished.finish();
    FileMetadata.Builder builder =
        FileMetadata.deleteFileBuilder(subject.spec())
            .ofPositionDeletes()
            .withPath(finished.location())
            .withFormat(template.options().format())
            .withPartition(subject.partition())
            .withFileSizeInBytes(finished.length())
            .withSplitOffsets(finished.splitOffsets())
            .withMetrics(withoutCounts(finished.metrics()));
    if (!hasSeveralSubjects) {
      builder.withReferencedDataFile(subject.location());
    }
    context.report(new WrittenFile(write, context.taskIndex(), builder.build()));
    file = null;
    hasSeveralSubjects = false;
  }

  /** As in Iceberg's own writer, there are bounds only where they name the one data file. */
  private Metrics withoutCounts(Metrics all) {
    return hasSeveralSubjects
        ? new Metrics(all.recordCount(), all.columnSizes(), null, null, null)
        : new Metrics(
            all.recordCount(),
            all.columnSizes(),
            null,
            null,
            null,
            all.lowerBounds(),
            all.upperBounds());
  }
}
