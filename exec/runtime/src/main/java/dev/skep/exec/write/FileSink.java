package dev.skep.exec.write;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The end of a task that writes. Each attempt makes files of its own in the staging directory and
 * reports them as {@link StagedFile}s, so a failed or duplicate attempt leaves only litter.
 *
 * @param id tells a statement's sinks apart
 * @param name of the table or directory, for messages
 * @param schema the leading columns of the rows, which go into the files
 * @param dynamicColumns the remaining columns, which choose the partition
 * @param notNull the indexes of the columns that must hold a value
 * @param encoding null if the format writes the files
 */
public record FileSink(
    int id,
    String name,
    String stagingDirectory,
    StorageFormat format,
    List<Field> schema,
    List<Field> dynamicColumns,
    @Nullable BucketLayout buckets,
    List<Integer> notNull,
    @Nullable FileEncoding encoding)
    implements Step {
  public FileSink(
      int id,
      String name,
      String stagingDirectory,
      StorageFormat format,
      List<Field> schema,
      List<Field> dynamicColumns,
      @Nullable BucketLayout buckets,
      List<Integer> notNull) {
    this(id, name, stagingDirectory, format, schema, dynamicColumns, buckets, notNull, null);
  }

  public FileSink withEncoding(FileEncoding own) {
    return new FileSink(
        id, name, stagingDirectory, format, schema, dynamicColumns, buckets, notNull, own);
  }

  @Override
  public BatchSink open(TaskContext context) {
    BatchSink files = new PartitionedWriter(new PartitionBuckets(this, context), context);
    return NotNullCheck.before(files, name, schema, notNull);
  }

  /** This sink's files among the notes of a statement's tasks. */
  public List<StagedFile> stagedAmong(List<Serializable> notes) {
    return notes.stream()
        .filter(note -> note instanceof StagedFile file && file.sink() == id)
        .map(StagedFile.class::cast)
        .toList();
  }

  public StagedFile writeEmptyFile(TaskContext context) {
    return new OpenFile(this, new PartitionBucket(List.of(), 0), context).close();
  }

  @Override
  public List<String> locations() {
    return List.of(stagingDirectory);
  }

  /** What the names of this sink's files must end in. */
  public String extension(Settings settings) {
    return Formats.of(format).extension(format, settings);
  }

  /** Refuses a count of dynamic partitions that is above the limit. */
  public void checkPartitionCount(int partitions, Settings settings) {
    long limit = settings.get(WriteSettings.MAX_DYNAMIC_PARTITIONS);
    if (!dynamicColumns.isEmpty() && partitions > limit) {
      throw ErrorCode.TOO_MANY_PARTITIONS.raise(
          "the insert into %s makes more than %s dynamic partitions; check its last columns, or raise %s"
              .formatted(name, limit, WriteSettings.MAX_DYNAMIC_PARTITIONS.key()));
    }
  }

  List<DataType> rowTypes() {
    return Stream.concat(schema.stream(), dynamicColumns.stream()).map(Field::type).toList();
  }
}
