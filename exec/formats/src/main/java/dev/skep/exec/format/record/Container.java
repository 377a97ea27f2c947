package dev.skep.exec.format.record;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import java.io.IOException;
import java.io.OutputStream;

/** How records lie in a file: the part of Hive's InputFormat and OutputFormat. */
public interface Container {
  boolean splittable(FileEntry file, StorageFormat storage, Settings settings);

  /** Whether a split of a few kilobytes costs no more than its size. */
  boolean seeksCheaply(FileEntry file);

  RecordSource open(FileSplit split, StorageFormat storage, TaskContext context) throws IOException;

  String extension(Settings settings);

  RecordTarget create(OutputStream out, StorageFormat storage, Settings settings)
      throws IOException;
}
