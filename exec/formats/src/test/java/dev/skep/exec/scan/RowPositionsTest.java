package dev.skep.exec.scan;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileReading;
import dev.skep.exec.format.FileRows;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.StoredColumns;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Positions and deletes must not shift when a file is split or parts of it are skipped. */
public class RowPositionsTest {
  private static final int ROWS = 45_000;
  private static final List<Field> SCHEMA =
      List.of(new Field("n", PrimitiveType.BIGINT), new Field("s", PrimitiveType.STRING));
  private static final List<ScanField> FIELDS =
      List.of(
          new ScanField(ScanField.Source.DATA, 0, SCHEMA.get(0)),
          new ScanField(ScanField.Source.DATA, 1, SCHEMA.get(1)),
          new ScanField(ScanField.Source.POSITION, 0, new Field("at", PrimitiveType.BIGINT)));

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private record EverySeventhDeleted() implements FileReading {
    @Override
    public FileRows open(FileSplit split, StoredColumns columns, TaskContext context) {
      return new FileRows() {
        @Override
        public int select(StoredRows stored, int[] rows) {
          int kept = 0;
          for (int row = 0; row < stored.size(); row++) {
            if ((stored.position() + row) % 7 != 0) {
              rows[kept++] = row;
            }
          }
          return kept;
        }
      };
    }
  }

  @Test
  public void everyFormatGivesEachRowItsOwnPosition() {
    for (String name : List.of("orc", "parquet", "avro", "textfile", "sequencefile", "rcfile")) {
      TableSplit whole = write(name, null);
      assertEquals(name, LongStream.range(0, ROWS).boxed().toList(), read(whole, List.of()));
      List<Long> some = read(whole, List.of(new ColumnRange(0, 31_000L, 32_000L)));
      assertTrue(name, some.contains(31_000L) && some.contains(32_000L));
    }
  }

  @Test
  public void deletedRowsAreLeftOut() {
    List<Long> live = LongStream.range(0, ROWS).filter(n -> n % 7 != 0).boxed().toList();
    for (String name : List.of("orc", "parquet", "avro", "textfile")) {
      assertEquals(name, live, read(write(name, new EverySeventhDeleted()), List.of()));
    }
  }

  private TableSplit write(String name, @Nullable FileReading reading) {
    StorageFormat storage =
        Formats.storedAs(name)
            .orElseThrow()
            .withProperties(Map.of("orc.stripe.size", "65536", "parquet.block.size", "65536"));
    Path path = folder.getRoot().toPath().resolve(name);
    try (TaskContext context = TaskContext.standalone(Settings.EMPTY)) {
      BatchSink sink = Formats.of(storage).write(path.toString(), storage, SCHEMA, context);
      Batch batch = Batch.allocate(SCHEMA.stream().map(Field::type).toList(), 0);
      for (long n = 0; n < ROWS; n++) {
        batch.appendRow(List.of(n, Text.of("row " + n)));
        if (batch.size() == 1000) {
          sink.accept(batch);
          batch.reset();
        }
      }
      sink.finish();
    }
    FileEntry file = new FileEntry(path.toString(), path.toFile().length(), 0);
    return new TableSplit(
        new FileSplit(file, 0, file.length()), storage, SCHEMA, List.of(), reading);
  }

  /** The positions that arrive, each checked against its row's values. */
  private static List<Long> read(TableSplit whole, List<ColumnRange> ranges) {
    List<Long> positions = new ArrayList<>();
    BatchSink sink =
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            for (int row = 0; row < batch.size(); row++) {
              Long position = (Long) batch.column(2).get(row);
              assertEquals(position, batch.column(0).get(row));
              assertEquals(Text.of("row " + position), batch.column(1).get(row));
              positions.add(position);
            }
          }

          @Override
          public void finish() {}
        };
    long length = whole.split().length();
    long step = TableReader.splittable(whole, FIELDS, Settings.EMPTY) ? length / 5 + 1 : length;
    try (TaskContext context = TaskContext.standalone(Settings.EMPTY)) {
      for (long start = 0; start < length; start += step) {
        TableReader.read(
            whole.withRange(start, Math.min(step, length - start)), FIELDS, ranges, context, sink);
      }
    }
    return positions;
  }
}
