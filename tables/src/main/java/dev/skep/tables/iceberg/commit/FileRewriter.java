package dev.skep.tables.iceberg.commit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.user.Impersonation;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.write.WriteSettings;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.read.EachBatch;
import dev.skep.tables.iceberg.read.IcebergColumn;
import dev.skep.tables.iceberg.read.PlannedFiles;
import dev.skep.tables.iceberg.write.DataSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;
import org.jspecify.annotations.Nullable;

/** Writes the live rows of data files anew, in the driver's process. */
public record FileRewriter(
    Table table, IcebergTables tables, DataSink sink, TaskEnvironment environment) {

  /** Cuts the files that have one key into runs of at most {@code bytes}, keeping their order. */
  public static List<List<FileScanTask>> runs(
      List<FileScanTask> tasks, Function<FileScanTask, Object> key, long bytes) {
    List<List<FileScanTask>> runs = new ArrayList<>();
    for (List<FileScanTask> group :
        tasks.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values()) {
      long room = -1;
      for (FileScanTask task : group) {
        if (task.file().fileSizeInBytes() > room) {
          runs.add(new ArrayList<>());
          room = bytes;
        }
        runs.get(runs.size() - 1).add(task);
        room -= task.file().fileSizeInBytes();
      }
    }
    return runs;
  }

  /** Replaces the small files that several tasks wrote for one partition. */
  void mergeSmall(NewFiles files, org.apache.iceberg.Table iceberg) {
    long small =
        Math.min(environment.settings().get(WriteSettings.SMALL_FILE), sink.targetBytes() / 2);
    long full = Math.min(environment.settings().get(WriteSettings.MERGED_FILE), sink.targetBytes());
    String schema = SchemaParser.toJson(iceberg.schema());
    String spec = PartitionSpecParser.toJson(iceberg.spec());
    ResidualEvaluator everyRow = ResidualEvaluator.unpartitioned(Expressions.alwaysTrue());
    List<FileScanTask> tasks =
        files.data().stream()
            .filter(file -> file.fileSizeInBytes() < small)
            .<FileScanTask>map(
                file -> new BaseFileScanTask(file, new DeleteFile[0], schema, spec, everyRow))
            .toList();
    List<List<FileScanTask>> runs =
        runs(tasks, task -> task.file().partition(), full).stream()
            .filter(run -> run.size() > 1)
            .toList();
    List<Serializable> notes = rewrite(runs);
    files.withdraw(runs.stream().flatMap(List::stream).map(FileScanTask::file).toList());
    files.collect(notes);
  }

  /** Each run is one task's work. Returns the tasks' notes, once all have ended. */
  public List<Serializable> rewrite(List<List<FileScanTask>> runs) {
    if (runs.isEmpty()) {
      return List.of();
    }
    AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    TaskEnvironment shared = environment.withCancelled(() -> failure.get() != null);
    Map<String, TableSplit> byPath =
        new PlannedFiles(tables)
            .splits(table, sink.schema(), runs.stream().flatMap(List::stream).toList());
    // A parallel stream stays in the pool that starts it. The common one is as wide as the machine.
    ForkJoinPool pool = Impersonation.current().newForkJoinPool(environment.memory().parallelism());
    try {
      List<Serializable> notes =
          pool.submit(
                  () ->
                      IntStream.range(0, runs.size())
                          .parallel()
                          .mapToObj(i -> attempt(runs.get(i), byPath, i, shared, failure))
                          .flatMap(List::stream)
                          .toList())
              .join();
      if (failure.get() != null) {
        throw failure.get();
      }
      return notes;
    } finally {
      pool.shutdown();
    }
  }

  /** The first failure cancels the others, and none is still writing when it is thrown. */
  private List<Serializable> attempt(
      List<FileScanTask> run,
      Map<String, TableSplit> splits,
      int index,
      TaskEnvironment shared,
      AtomicReference<@Nullable RuntimeException> failure) {
    try (TaskContext context = new TaskContext(shared, index, "driver-" + index)) {
      BatchSink output = sink.open(context);
      for (FileScanTask task : run) {
        context.checkCancelled();
        copy(
            task.file(),
            Objects.requireNonNull(splits.get(task.file().location())),
            output,
            context);
      }
      output.finish();
      return context.toReport().notes();
    } catch (RuntimeException e) {
      failure.compareAndSet(null, e);
      return List.of();
    }
  }

  private void copy(DataFile file, TableSplit split, BatchSink output, TaskContext context) {
    List<ScanField> fields = new ArrayList<>();
    for (int i = 0; i < sink.schema().columns().size(); i++) {
      fields.add(new ScanField(ScanField.Source.DATA, i, split.schema().get(i)));
    }
    if (sink.schema().findField(MetadataColumns.ROW_ID.fieldId()) == null) {
      TableReader.read(split, fields, List.of(), context, output);
    } else {
      fields.add(IcebergColumn.ROW__POSITION.field());
      BatchSink inheriting = new EachBatch(rows -> output.accept(RowLineage.completed(rows, file)));
      TableReader.read(split, fields, List.of(), context, inheriting);
    }
  }
}
