package dev.skep.qtests.micro;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Reads one column of a file, in all rows or in the one of every fifty that a filter kept. */
@SuppressWarnings("NullAway.Init")
public class ScanBenchmark extends Microbenchmark {
  private static final List<Field> SCHEMA =
      List.of(
          new Field("key", PrimitiveType.BIGINT),
          new Field("price", new DecimalType(12, 2)),
          new Field("day", PrimitiveType.DATE),
          new Field("label", PrimitiveType.STRING),
          new Field("comment", PrimitiveType.STRING));

  private static final int[] FEW_ROWS = IntStream.range(0, ROWS / 50).map(i -> i * 50).toArray();

  @Param({"TEXTFILE", "PARQUET", "ORC"})
  public String storedAs;

  @Param({"key", "price", "day", "label", "comment"})
  public String column;

  private Path file;
  private StorageFormat storage;
  private TaskContext context;

  @Setup
  public void writeFile() throws IOException {
    file = Files.createTempFile("skep-scan", "");
    storage = Formats.storedAs(storedAs).orElseThrow();
    context =
        TaskContext.standalone(
            new Settings(Map.of("parquet.compression", "SNAPPY", "orc.compress", "SNAPPY")));
    BatchSink writer = Formats.of(storage).write(file.toString(), storage, SCHEMA, context);
    Batch batch = Batch.allocate(SCHEMA.stream().map(Field::type).toList(), Batch.ROWS);
    for (long number : randomLongs(10_000_000)) {
      batch.appendRow(
          List.of(
              number,
              BigDecimal.valueOf(number / 3, 2),
              LocalDate.ofEpochDay(10_000 + number % 2_500),
              Text.of("mode " + number % 7),
              Text.of("the parcel numbered " + number + " arrived")));
      if (batch.size() == Batch.ROWS) {
        writer.accept(batch);
        batch.reset();
      }
    }
    writer.accept(batch);
    writer.finish();
  }

  @TearDown
  public void deleteFile() throws IOException {
    context.close();
    Files.delete(file);
  }

  @Benchmark
  public void allRows(Blackhole hole) {
    scan(batch -> hole.consume(batch.column(0)));
  }

  @Benchmark
  public void fewRows(Blackhole hole) {
    scan(batch -> hole.consume(batch.column(0, FEW_ROWS, batch.size() / 50)));
  }

  private void scan(Consumer<Batch> consumer) {
    FileEntry entry = new FileEntry(file.toString(), file.toFile().length(), 0);
    int index = SCHEMA.stream().map(Field::name).toList().indexOf(column);
    BatchSink sink =
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            consumer.accept(batch);
          }

          @Override
          public void finish() {}
        };
    ReadRequest request = new ReadRequest(storage, SCHEMA, List.of(index), List.of());
    Formats.of(storage).read(new FileSplit(entry, 0, entry.length()), request, context, sink);
  }
}
