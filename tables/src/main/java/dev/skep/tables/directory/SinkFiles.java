package dev.skep.tables.directory;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.write.FileSink;
import dev.skep.exec.write.SmallFiles;
import dev.skep.exec.write.StagedFile;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.files.FilePlan;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts the files directly into their partition's directory. */
record SinkFiles(FileSink sink, FilePlan files, Settings settings) implements FilePlacement {
  @Override
  public List<StagedFile> collect(List<Serializable> notes, TaskEnvironment environment) {
    return new SmallFiles(sink, environment).merge(sink.stagedAmong(notes));
  }

  @Override
  public Map<String, String> place(
      List<StagedFile> written,
      String directory,
      boolean overwrite,
      Disposal disposal,
      Map<String, String> properties) {
    if (overwrite) {
      files.clear(directory, disposal);
    }
    files.createDirectory(directory);
    String extension = sink.extension(settings);
    for (int i = 0; i < written.size(); i++) {
      StagedFile file = written.get(i);
      String number = Integer.toString(sink.buckets() == null ? i : file.destination().bucket());
      String name = "0".repeat(Math.max(0, 6 - number.length())) + number + "_0";
      files.addStaged(file, directory, name + extension);
    }
    Estimates added = files.stagedFor(directory);
    Optional<Estimates> kept =
        files.count(directory) == added.files()
            ? Optional.of(Estimates.EMPTY)
            : Estimates.in(properties);
    return kept.map(old -> old.plus(added).storeIn(properties))
        .orElseGet(() -> Estimates.removeFrom(properties));
  }
}
