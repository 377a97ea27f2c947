package dev.skep.tables.acid;

import dev.skep.exec.acid.AcidColumn;
import dev.skep.exec.acid.AcidReading;
import dev.skep.exec.acid.EventMerger;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.user.Impersonation;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.layout.PartitionFiles;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ForkJoinPool;

/**
 * Stages one folder of a compaction, a bucket to a thread, and plans its move as a whole.
 *
 * @param storage the partition's, or the table's
 * @param described its format and columns
 */
record FolderMerger(
    Table table,
    Storage storage,
    PartitionFiles described,
    AcidFiles source,
    FilePlan files,
    TaskEnvironment environment) {

  void mergeRows(AcidDirectory directory, AcidFolder target) {
    if (table.isInsertOnly()) {
      PlainFileMerger merger = new PlainFileMerger(table, storage, described);
      publish(target, merger.byBucket(source.plainFiles(directory)), merger::merge);
      return;
    }
    Map<Integer, List<TableFile>> byBucket = new TreeMap<>();
    for (TableFile file : source.readings(directory, 0)) {
      int bucket =
          AcidColumn.bucket(((AcidReading) Objects.requireNonNull(file.reading())).group());
      byBucket.computeIfAbsent(bucket, key -> new ArrayList<>()).add(file);
    }
    publish(
        target,
        byBucket,
        (bucket, inputs, folder, context) ->
            events(context).mergeRows(inputs, eventsPath(folder, bucket)));
  }

  void mergeDeletes(AcidDirectory directory, AcidFolder target) {
    publish(
        target,
        source.deleteFiles(directory),
        (bucket, inputs, folder, context) ->
            events(context).mergeDeletes(inputs, eventsPath(folder, bucket)));
  }

  private interface BucketMerge<T> {
    void run(int bucket, List<T> inputs, String folder, TaskContext context);
  }

  private <T> void publish(
      AcidFolder target, Map<Integer, List<T>> byBucket, BucketMerge<T> merge) {
    Volume volume = source.volume();
    if (volume.exists(target.path())) {
      return;
    }
    String folder =
        Locations.child(
            files.stagingDirectory(storage.location()), "compacted-" + UUID.randomUUID());
    volume.createDirectories(folder);
    // A parallel stream stays in the pool that starts it. The common one is as wide as the machine.
    ForkJoinPool pool = Impersonation.current().newForkJoinPool(environment.memory().parallelism());
    try {
      pool.submit(
              () ->
                  byBucket.entrySet().parallelStream()
                      .forEach(
                          each -> {
                            try (TaskContext context =
                                new TaskContext(environment, each.getKey(), "compaction")) {
                              merge.run(each.getKey(), each.getValue(), folder, context);
                            }
                          }))
          .join();
    } finally {
      pool.shutdown();
    }
    if (target.kind() == AcidFolder.Kind.BASE) {
      volume.writeDurably(
          Locations.child(folder, AcidFolder.METADATA_FILE),
          AcidFolder.COMPACTED.getBytes(StandardCharsets.UTF_8));
    }
    volume.sync(folder);
    files.move(folder, target.path());
  }

  private EventMerger events(TaskContext context) {
    return new EventMerger(described.format(), table.storage().writtenSchema(), context);
  }

  private static String eventsPath(String folder, int bucket) {
    return Locations.child(folder, BucketFiles.eventsName(bucket));
  }
}
