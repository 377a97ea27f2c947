package dev.skep.tables.acid;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.acid.EventWriter;
import dev.skep.exec.acid.RowKey;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.format.orc.EventColumns;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.write.WholeFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Reads directories of event files, of shapes that only Hive's writers and compactor make. */
public class AcidFilesTest {
  private static final StorageFormat ORC = Formats.storedAs("orc").orElseThrow();
  private static final List<Field> SCHEMA = List.of(new Field("n", PrimitiveType.BIGINT));
  private static final int BUCKET = RowKey.bucketProperty(0, 0);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** A row's value tells its key. */
  private record Event(long writeId, long rowId, long currentWriteId) {
    long value() {
      return writeId * 1_000_000 + rowId;
    }
  }

  @Test
  public void manyDeletesAreAppliedInLittleMemory() {
    Random random = new Random(1);
    List<Event> base = new ArrayList<>();
    for (long writeId = 1; writeId <= 40; writeId++) {
      base.addAll(inserts(writeId, 1 + random.nextInt(3000)));
    }
    write("base_40_v1", base);
    write("delta_41_41_0000", inserts(41, 150_000));
    List<Event> live = new ArrayList<>(base);
    live.addAll(inserts(41, 150_000));
    for (long deleter = 42; deleter <= 44; deleter++) {
      List<Event> deletes = new ArrayList<>();
      List<Event> left = new ArrayList<>();
      for (Event row : live) {
        boolean deleted = random.nextInt(3) == 0;
        (deleted ? deletes : left).add(new Event(row.writeId(), row.rowId(), deleter));
      }
      write("delete_delta_%d_%d_0000".formatted(deleter, deleter), deletes);
      live = left;
    }
    List<Long> expected = live.stream().map(Event::value).toList();
    assertEquals(expected, read(ValidWriteIds.upTo(44), 64 << 20, 1));
    assertEquals(expected, read(ValidWriteIds.upTo(44), 256 << 10, 4));
  }

  @Test
  public void eventsOfOpenAndAbortedWritesDoNotCount() {
    write("delta_1_4", Stream.of(1, 2, 3, 4).flatMap(id -> inserts(id, 2).stream()).toList());
    write("delete_delta_5_7", List.of(new Event(1, 0, 5), new Event(1, 1, 6), new Event(4, 0, 7)));
    ValidWriteIds ids = new ValidWriteIds(6, List.of(2L), List.of(3L, 5L), 0, List.of());
    assertEquals(List.of(1_000_000L, 4_000_000L, 4_000_001L), read(ids, 1 << 20, 1));
  }

  @Test
  public void anOpenFileIsReadUpToItsLastFlush() throws IOException {
    Path file = write("delta_1_10", inserts(1, 2));
    Path side = Path.of(file + "_flush_length");
    byte[] lengths = ByteBuffer.allocate(19).putLong(0).putLong(Files.size(file)).array();
    Files.write(file, new byte[100], StandardOpenOption.APPEND);
    Files.write(side, lengths);
    assertEquals(List.of(1_000_000L, 1_000_001L), read(ValidWriteIds.upTo(1), 1 << 20, 1));
    Files.write(side, new byte[Long.BYTES]);
    assertEquals(List.of(), read(ValidWriteIds.upTo(1), 1 << 20, 1));
  }

  @Test
  public void deletesAmongADeltasRowsAreRefused() throws IOException {
    write("delete_delta_2_2", List.of(new Event(1, 0, 2)));
    Path root = folder.getRoot().toPath();
    Files.move(root.resolve("delete_delta_2_2"), root.resolve("delta_2_2"));
    SkepException failure =
        assertThrows(SkepException.class, () -> read(ValidWriteIds.upTo(2), 1 << 20, 1));
    assertTrue(failure.detail(), failure.detail().contains("Hive 2"));
  }

  private static List<Event> inserts(long writeId, int count) {
    return LongStream.range(0, count).mapToObj(row -> new Event(writeId, row, writeId)).toList();
  }

  private Path write(String name, List<Event> events) {
    Path path = folder.getRoot().toPath().resolve(name).resolve("bucket_00000");
    boolean deletes = name.startsWith("delete");
    List<DataType> types =
        List.of(
            PrimitiveType.BIGINT,
            PrimitiveType.INT,
            PrimitiveType.BIGINT,
            PrimitiveType.BIGINT,
            PrimitiveType.BIGINT);
    Batch batch = Batch.allocate(types.subList(0, deletes ? 4 : 5), 0);
    events.forEach(
        each ->
            batch.appendRow(
                List.of(
                    each.writeId(), BUCKET, each.rowId(), each.currentWriteId(), each.value())));
    try (TaskContext context = TaskContext.standalone(Settings.EMPTY)) {
      EventWriter writer =
          new EventWriter(
              path.toString(),
              deletes ? EventColumns.DELETE_DELTA : EventColumns.DELTA,
              ORC,
              SCHEMA,
              context);
      writer.accept(batch);
      writer.finish();
    }
    return path;
  }

  /** Also holds the reader to its budget, but for what it is always granted. */
  private List<Long> read(ValidWriteIds ids, long budget, int splitsPerFile) {
    String location = Locations.local(folder.getRoot().toString());
    Volume volume = Volume.of(location, Settings.EMPTY);
    MemoryBudget memory = new MemoryBudget(budget);
    TaskEnvironment environment =
        new TaskEnvironment(Settings.EMPTY, memory, () -> folder.getRoot().toPath(), () -> false);
    List<ScanField> fields = List.of(new ScanField(ScanField.Source.DATA, 0, SCHEMA.get(0)));
    List<Long> values = new ArrayList<>();
    try (TaskContext context = new TaskContext(environment, 0, "test")) {
      for (TableFile file :
          new AcidFiles(ids, volume)
              .readings(AcidDirectory.list(location, ids, false, volume), 0)) {
        long step = file.entry().length() / splitsPerFile + 1;
        for (long start = 0; start < file.entry().length(); start += step) {
          TableSplit split =
              new TableSplit(
                  new FileSplit(file.entry(), start, step), ORC, SCHEMA, List.of(), file.reading());
          WholeFiles.read(
              split,
              fields,
              context,
              batch -> {
                assertTrue("holds " + memory.reserved(), memory.reserved() <= 2 * budget);
                IntStream.range(0, batch.size())
                    .forEach(row -> values.add((Long) batch.column(0).get(row)));
              });
        }
      }
    }
    return values;
  }
}
