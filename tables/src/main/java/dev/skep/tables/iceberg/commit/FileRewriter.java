package dev.skep.tables.iceberg.commit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.write.WriteSettings;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.read.PlannedFiles;
import dev.skep.tables.iceberg.write.DataSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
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
        new PlannedFiles(tables).splits(table, runs.stream().flatMap(List::stream).toList());
    List<List<TableSplit>> splits =
        runs.stream()
            .map(run -> run.stream().map(task -> byPath.get(task.file().location())).toList())
            .toList();
    // A parallel stream stays in the pool that starts it. The common one is as wide as the machine.
    ForkJoinPool pool = new ForkJoinPool(environment.memory().parallelism());
    try {
      List<Serializable> notes =
          pool.submit(
                  () ->
                      IntStream.range(0, splits.size())
                          .parallel()
                          .mapToObj(i -> attempt(splits.get(i), i, shared, failure))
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
      List<TableSplit> run,
      int index,
      TaskEnvironment shared,
      AtomicReference<@Nullable RuntimeException> failure) {
    List<Field> schema = table.storage().schema();
    List<ScanField> fields =
        IntStream.range(0, schema.size())
            .mapToObj(i -> new ScanField(ScanField.Source.DATA, i, schema.get(i)))
            .toList();
    try (TaskContext context = new TaskContext(shared, index, "driver-" + index)) {
      BatchSink output = sink.open(context);
      for (TableSplit split : run) {
        context.checkCancelled();
        TableReader.read(split, fields, List.of(), context, output);
      }
      output.finish();
      return context.toReport().notes();
    } catch (RuntimeException e) {
      failure.compareAndSet(null, e);
      return List.of();
    }
  }
}
