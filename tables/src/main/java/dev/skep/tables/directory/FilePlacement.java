package dev.skep.tables.directory;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.write.FileSink;
import dev.skep.exec.write.StagedFile;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.files.FilePlan;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** Takes the files that one sink's tasks have staged to their directories. */
public interface FilePlacement {
  FileSink sink();

  FilePlan files();

  Settings settings();

  /** The sink's files among the tasks' notes, with the small ones merged. */
  List<StagedFile> collect(List<Serializable> notes, TaskEnvironment environment);

  /** Moves files into a directory under Hive's names, and returns its updated properties. */
  Map<String, String> place(
      List<StagedFile> written,
      String directory,
      boolean overwrite,
      Disposal disposal,
      Map<String, String> properties);
}
