package dev.skep.exec.format.columnar;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.RandomRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A file of some format, seen through a table with some columns and properties. */
public record SampleFile(
    FileFormat format, Path path, List<Field> schema, Map<String, String> properties) {

  public SampleFile as(Field... columns) {
    return new SampleFile(format, path, List.of(columns), properties);
  }

  public SampleFile with(String key, String value) {
    Map<String, String> changed = new HashMap<>(properties);
    changed.put(key, value);
    return new SampleFile(format, path, schema, changed);
  }

  public SampleFile write(List<List<Object>> rows) {
    try (TaskContext context = TaskContext.standalone(Settings.EMPTY)) {
      BatchSink sink = open(context);
      List<DataType> types = schema.stream().map(Field::type).toList();
      new RandomRows(new Random(rows.size())).feed(types, rows, sink::accept);
      sink.finish();
    }
    return this;
  }

  public BatchSink open(TaskContext context) {
    return format.write(path.toString(), storage(), schema, context);
  }

  public List<List<Object>> read(ColumnRange... ranges) {
    List<List<Object>> rows = new ArrayList<>();
    scan(Long.MAX_VALUE, List.of(ranges), batch -> rows.addAll(RandomRows.toRows(batch)));
    return rows;
  }

  /** The first column. */
  public List<Object> values() {
    return read().stream().map(row -> row.get(0)).collect(Collectors.toList());
  }

  /** Reads the file split by split. */
  public void scan(long splitSize, List<ColumnRange> ranges, Consumer<Batch> consumer) {
    FileEntry file = entry();
    BatchSink sink =
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            consumer.accept(batch);
          }

          @Override
          public void finish() {
            throw new AssertionError("a reader must not finish its sink");
          }
        };
    try (TaskContext context = TaskContext.standalone(Settings.EMPTY)) {
      long start = 0;
      do {
        long length = Math.min(splitSize, file.length() - start);
        format.read(new FileSplit(file, start, length), request(ranges), context, sink);
        start += length;
      } while (start < file.length());
    }
  }

  /** Checks a full read, and one by splits that asks for few, many or none of each batch's rows. */
  public void assertHolds(List<List<Object>> expected) {
    List<List<Object>> actual = read();
    assertEquals(expected.size(), actual.size());
    for (int row = 0; row < actual.size(); row++) {
      assertEquals("row " + row, expected.get(row), actual.get(row));
    }
    Random random = new Random(expected.size());
    AtomicInteger passed = new AtomicInteger();
    scan(
        1 + entry().length() / 5,
        List.of(),
        batch -> {
          int first = passed.getAndAdd(batch.size());
          for (int column = 0; column < batch.width(); column++) {
            boolean asleep = (first / 13_000 + column) % 3 == 0 && first > 0;
            int percent = List.of(0, 1, 20, 60, 100).get(random.nextInt(5));
            int[] rows =
                IntStream.range(0, asleep ? 0 : batch.size())
                    .filter(row -> random.nextInt(100) < percent)
                    .toArray();
            for (int row : rows) {
              Object value = batch.column(column, rows, rows.length).get(row);
              assertEquals(expected.get(first + row).get(column), value);
            }
          }
        });
    assertEquals(expected.size(), passed.get());
  }

  public FileStatistics statistics() {
    return format.statistics(entry(), request(List.of()), TaskContext.standalone(Settings.EMPTY));
  }

  public FileEntry entry() {
    return new FileEntry(path.toString(), path.toFile().length(), 0);
  }

  private ReadRequest request(List<ColumnRange> ranges) {
    return new ReadRequest(
        storage(), schema, IntStream.range(0, schema.size()).boxed().toList(), ranges);
  }

  private StorageFormat storage() {
    return new StorageFormat("", "", "", properties);
  }
}
