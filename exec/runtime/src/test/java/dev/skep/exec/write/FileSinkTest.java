package dev.skep.exec.write;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class FileSinkTest {
  private static final List<Field> SCHEMA = List.of(new Field("id", PrimitiveType.INT));
  private static final List<Field> DYNAMIC = List.of(new Field("p", PrimitiveType.STRING));

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void eachPartitionGetsOneFileWithItsRowsInOrder() {
    FileSink sink = sink("textfile");
    Random random = new Random(1);
    List<String> keys = Stream.generate(() -> "k" + random.nextInt(300)).limit(9000).toList();
    List<StagedFile> files =
        write(sink, 0, keys, Settings.EMPTY.with(WriteSettings.OPEN_FILES.key(), "3"));
    assertEquals(300, files.size());
    for (StagedFile file : files) {
      String key = file.destination().partitionValues().get(0);
      List<Integer> expected =
          IntStream.range(0, keys.size()).filter(i -> keys.get(i).equals(key)).boxed().toList();
      assertEquals(expected, read(sink, file));
      assertEquals(expected.size(), file.rows());
    }
  }

  @Test
  public void nullAndTheEmptyStringShareAFile() {
    List<StagedFile> files =
        write(sink("textfile"), 0, Arrays.asList(null, "", null), Settings.EMPTY);
    assertEquals(List.of(3L), files.stream().map(StagedFile::rows).toList());
  }

  @Test
  public void refusesTooManyPartitions() {
    Settings settings = Settings.EMPTY.with(WriteSettings.MAX_DYNAMIC_PARTITIONS.key(), "2");
    assertEquals(2, write(sink("textfile"), 0, List.of("a", "b", "a"), settings).size());
    SkepException error =
        assertThrows(
            SkepException.class,
            () -> write(sink("textfile"), 1, List.of("a", "b", "c"), settings));
    assertEquals(ErrorCode.TOO_MANY_PARTITIONS, error.code());
  }

  @Test
  public void smallFilesOfOnePartitionAreMergedInTheOrderOfTheirTasks() {
    for (String format : List.of("textfile", "orc")) {
      FileSink sink = sink(format);
      List<StagedFile> files = new ArrayList<>(write(sink, 1, List.of("a", "b"), Settings.EMPTY));
      files.addAll(write(sink, 0, List.of("c", "a", "a"), Settings.EMPTY));
      assertEquals(
          List.of(List.of(0), List.of(1, 2, 0), List.of(1)),
          new SmallFiles(sink, TaskContext.standalone(Settings.EMPTY).environment())
              .merge(files).stream().map(file -> read(sink, file)).toList());
      Settings never = Settings.EMPTY.with(WriteSettings.SMALL_FILE.key(), "0");
      assertEquals(
          4, new SmallFiles(sink, TaskContext.standalone(never).environment()).merge(files).size());
    }
  }

  private FileSink sink(String format) {
    String staging = "file:" + folder.getRoot() + "/" + format;
    return new FileSink(
        0, "t", staging, Formats.storedAs(format).orElseThrow(), SCHEMA, DYNAMIC, null, List.of());
  }

  /** Writes the row (i, keys[i]) for each i. */
  private List<StagedFile> write(FileSink sink, int task, List<String> keys, Settings settings) {
    TaskEnvironment environment =
        new TaskEnvironment(settings, new MemoryBudget(0), folder.getRoot()::toPath, () -> false);
    try (TaskContext context = new TaskContext(environment, task, "attempt" + task)) {
      BatchSink writer = sink.open(context);
      for (int start = 0; start < keys.size(); start += 1000) {
        Batch batch = Batch.allocate(sink.rowTypes(), 0);
        for (int i = start; i < Math.min(start + 1000, keys.size()); i++) {
          batch.appendRow(Arrays.asList(i, keys.get(i) == null ? null : Text.of(keys.get(i))));
        }
        writer.accept(batch);
      }
      writer.finish();
      return context.toReport().notes().stream().map(StagedFile.class::cast).toList();
    }
  }

  private static List<Object> read(FileSink sink, StagedFile file) {
    List<Object> ids = new ArrayList<>();
    try (TaskContext context = TaskContext.standalone(Settings.EMPTY)) {
      WholeFiles.read(
          new FileEntry(file.path(), file.bytes(), 0),
          new ReadRequest(sink.format(), SCHEMA, List.of(0), List.of()),
          context,
          batch ->
              IntStream.range(0, batch.size()).forEach(row -> ids.add(batch.column(0).get(row))));
    }
    return ids;
  }
}
