package dev.skep.tables.acid;

import dev.skep.exec.acid.InsertEncoding;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.write.FileSink;
import dev.skep.exec.write.PartitionBucket;
import dev.skep.exec.write.SmallFiles;
import dev.skep.exec.write.StagedFile;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.tables.directory.FilePlacement;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.files.FilePlan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Takes one sink's files into a new delta, or into a new base that hides all that was there.
 *
 * @param overwritten shared by the statement's writes; see {@link AcidLayout}
 */
record AcidPlacement(
    FileSink sink,
    FilePlan files,
    Settings settings,
    long writeId,
    int statement,
    Map<String, Boolean> overwritten)
    implements FilePlacement {

  /** A folder has one file of events for each bucket, however many tasks have written one. */
  @Override
  public List<StagedFile> collect(List<Serializable> notes, TaskEnvironment environment) {
    SmallFiles merger = new SmallFiles(sink, environment);
    List<StagedFile> merged = merger.merge(sink.stagedAmong(notes));
    if (sink.encoding() == null) {
      return merged;
    }
    Map<PartitionBucket, List<StagedFile>> byName = new LinkedHashMap<>();
    for (StagedFile file : merged) {
      PartitionBucket name =
          new PartitionBucket(file.destination().partitionValues(), bucket(file));
      byName.computeIfAbsent(name, key -> new ArrayList<>()).add(file);
    }
    return byName.values().stream().map(merger::mergeRun).toList();
  }

  @Override
  public Map<String, String> place(
      List<StagedFile> written,
      String directory,
      boolean overwrite,
      Disposal disposal,
      Map<String, String> properties) {
    boolean wasEmpty = files.count(directory) == 0;
    files.createDirectory(directory);
    if (written.isEmpty() && (!overwrite || wasEmpty)) {
      return properties;
    }
    if (overwrite) {
      AcidDirectory.checkReplaceable(directory, files, settings);
    }
    Boolean earlier = overwritten.put(directory, overwrite);
    if (earlier != null && (earlier || overwrite)) {
      throw ErrorCode.UNSUPPORTED.raise(
          "overwriting a transactional table's "
              + directory
              + " and writing it again in one statement");
    }
    AcidFolder folder =
        AcidFolder.written(
            directory,
            overwrite ? AcidFolder.Kind.BASE : AcidFolder.Kind.DELTA,
            writeId,
            statement);
    folder.checkIsNew(settings);
    List<StagedFile> placed = written.isEmpty() ? List.of(emptyFile()) : written;
    for (int i = 0; i < placed.size(); i++) {
      files.addStaged(placed.get(i), folder.path(), name(placed.get(i), i));
    }
    Optional<Estimates> kept =
        overwrite || wasEmpty ? Optional.of(Estimates.EMPTY) : Estimates.in(properties);
    return kept.map(old -> old.plus(files.stagedFor(folder.path())).storeIn(properties))
        .orElseGet(() -> Estimates.removeFrom(properties));
  }

  private String name(StagedFile file, int index) {
    if (sink.encoding() != null) {
      return BucketFiles.eventsName(bucket(file));
    }
    return BucketFiles.plainName(sink.buckets() == null ? index : file.destination().bucket())
        + sink.extension(settings);
  }

  private int bucket(StagedFile file) {
    return InsertEncoding.bucketOf(file, sink);
  }

  /** Hive does not see a base that holds no file. */
  private StagedFile emptyFile() {
    try (TaskContext context = TaskContext.standalone(settings)) {
      return sink.writeEmptyFile(context);
    }
  }
}
