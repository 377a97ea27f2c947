package dev.skep.tables.directory;

import dev.skep.exec.task.Step;
import dev.skep.exec.write.StagedFile;
import dev.skep.tables.layout.TableWriter;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** INSERT OVERWRITE DIRECTORY. */
record ExportWriter(String location, SinkFiles output) implements TableWriter {
  @Override
  public Step step() {
    return output.sink();
  }

  @Override
  public Staged stage(List<Serializable> notes, BooleanSupplier cancelled) {
    List<StagedFile> staged = output.collect(notes, cancelled);
    return warnings -> {
      output.place(staged, location, true, Map.of());
      return List.of();
    };
  }
}
