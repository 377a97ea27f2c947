package dev.skep.hive.format;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.Reporter;

/**
 * Writes a file with a table's SerDe and OutputFormat. They write into a local folder, so that no
 * checksum file or other by-product reaches the table.
 */
final class UserOutput implements BatchSink {
  private final String path;
  private final String whose;
  private final Settings settings;
  private final Path local;
  private final BiFunction<Batch, Integer, Writable> records;
  private final RecordWriter writer;
  private boolean closed;

  UserOutput(String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    this.path = path;
    this.whose = storage.outputFormat();
    this.settings = context.settings();
    this.local = context.createSpillFile();
    UserTable table = new UserTable(storage, schema, settings);
    table.job.set("fs.file.impl", org.apache.hadoop.fs.RawLocalFileSystem.class.getName());
    table.job.setBoolean("fs.file.impl.disable.cache", true);
    UserSerDe serDe = new UserSerDe(table);
    HiveOutputFormat<?, ?> format = table.instantiate(whose, HiveOutputFormat.class);
    this.records = serDe.writer(schema);
    this.writer =
        UserTable.guard(
            whose,
            () ->
                format.getHiveRecordWriter(
                    table.job,
                    new org.apache.hadoop.fs.Path(local.toUri()),
                    serDe.recordClass(),
                    false,
                    table.properties,
                    Reporter.NULL));
    AutoCloseable unused = context.closeAtEnd(() -> close(true));
  }

  @Override
  public void accept(Batch batch) {
    UserTable.guard(
        whose,
        () -> {
          for (int row = 0; row < batch.size(); row++) {
            writer.write(records.apply(batch, row));
          }
          return batch;
        });
  }

  @Override
  public void finish() {
    UserTable.guard(whose, () -> close(false));
    try (OutputStream out = Volume.of(path, settings).create(path)) {
      Files.copy(local, out);
      Files.delete(local);
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  private boolean close(boolean abort) throws IOException {
    if (!closed) {
      closed = true;
      writer.close(abort);
    }
    return closed;
  }
}
