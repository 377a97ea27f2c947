package dev.skep.tables.directory;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.write.StagedFile;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** INSERT OVERWRITE DIRECTORY. As in Hive, what it replaces does not go to the trash. */
record FolderWriter(String location, SinkFiles output) implements TableWriter {
  @Override
  public Step step() {
    return output.sink();
  }

  @Override
  public Staged stage(List<Serializable> notes, TaskEnvironment environment) {
    List<StagedFile> staged = output.collect(notes, environment);
    return warnings -> {
      output.place(staged, location, true, Disposal.PURGE, Map.of());
      return List.of();
    };
  }
}
