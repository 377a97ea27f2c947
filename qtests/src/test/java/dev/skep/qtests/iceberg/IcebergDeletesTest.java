package dev.skep.qtests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.runner.RunWith;

/** Skep leaves out the rows that Iceberg's own writer has deleted, in each of its three ways. */
@RunWith(WithIcebergLibrary.class)
public class IcebergDeletesTest {
  @ClassRule public static final IcebergWarehouse WAREHOUSE = new IcebergWarehouse();

  private static final int ROWS = 12_000;
  private static final Types.StructType INNER =
      Types.StructType.of(optional(4, "k", Types.LongType.get()));
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "id", Types.IntegerType.get()),
          optional(2, "word", Types.StringType.get()),
          optional(3, "s", INNER));

  /** With many row groups, stripes and blocks to a file. */
  private static LibraryTable create(String name, String format, int version) {
    return WAREHOUSE.create(
        name + "_" + format,
        SCHEMA,
        PartitionSpec.unpartitioned(),
        Map.of(
            "write.format.default", format,
            "format-version", Integer.toString(version),
            "write.parquet.row-group-size-bytes", "16000",
            "write.parquet.page-row-limit", "500",
            "write.orc.stripe-size-bytes", "4000"));
  }

  private static Record row(LibraryTable table, int id) {
    return table.row(
        id, id % 5 == 0 ? null : "w" + id % 100, LibraryTable.struct(INNER, id % 1000L));
  }

  private static List<Record> rows(LibraryTable table, int from, int to) {
    return IntStream.range(from, to).mapToObj(id -> row(table, id)).toList();
  }

  /** Whole, in small splits, and with a filter that skips parts of the files. */
  private static void assertSameRowsHoweverRead(LibraryTable table, String setting) {
    List<String> all = table.rows();
    String query = "SELECT * FROM " + table.name();
    assertEquals(all, WAREHOUSE.sorted(query));
    assertEquals(all, WAREHOUSE.runApart(setting + query).stream().sorted().toList());
    assertEquals(
        all.stream().filter(row -> row.matches("11[0-9]{3}\t.*")).toList(),
        WAREHOUSE.sorted(query + " WHERE id BETWEEN 11000 AND 11999"));
    assertEquals(List.of("" + all.size()), WAREHOUSE.run("SELECT count(*) FROM " + table.name()));
  }

  private static final String SMALL_SPLITS =
      "SET skep.single.task.bytes=0; SET skep.task.bytes=30000;";

  @Test
  public void appliesPositionDeletes() {
    for (String format : IcebergReadTest.FORMATS) {
      LibraryTable table = create("positions", format, 2);
      List<DataFile> files = new ArrayList<>(table.append(rows(table, 0, ROWS)));
      files.addAll(table.append(rows(table, ROWS, ROWS + 10)));
      table.deletePositions(files, position -> position % 7 == 0);
      table.deletePositions(files.subList(0, 1), position -> position > 2000 && position < 9000);
      assertSameRowsHoweverRead(table, SMALL_SPLITS);
      assertEquals(
          List.of("11999\t11999\t" + files.get(0).location() + "\t0"),
          WAREHOUSE.run(
              "SELECT id, ROW__POSITION, FILE__PATH, PARTITION__SPEC__ID FROM %s WHERE id = 11999"
                  .formatted(table.name())));
    }
  }

  @Test
  public void appliesDeletionVectorsAndChecksThem() throws IOException {
    LibraryTable table = create("vectors", "parquet", 3);
    List<DataFile> files = new ArrayList<>(table.append(rows(table, 0, ROWS)));
    files.addAll(table.append(rows(table, ROWS, ROWS + 10)));
    table.deleteByVectors(files, position -> position % 3 == 0 || position / 1000 == 4);
    assertSameRowsHoweverRead(table, SMALL_SPLITS);

    DeleteFile vector = table.files().get(0).deletes().get(0);
    Path path = Path.of(vector.location().substring("file:".length()));
    byte[] bytes = Files.readAllBytes(path);
    bytes[(int) (vector.contentOffset() + vector.contentSizeInBytes()) - 6] ^= 1;
    Files.write(path, bytes);
    WAREHOUSE.assertFails("SELECT * FROM " + table.name(), "does not match its checksum");
  }

  @Test
  public void appliesEqualityDeletesToOlderRowsAlsoBeyondMemory() {
    for (String format : IcebergReadTest.FORMATS) {
      LibraryTable table = create("values", format, 2);
      table.append(rows(table, 0, ROWS));
      table.deleteValues(rows(table, 3000, 6000), "id");
      table.deleteValues(List.of(row(table, 10), row(table, 11_001)), "id", "word");
      table.deleteValues(List.of(row(table, 77)), "s.k");
      table.append(rows(table, 4000, 4010));
      table.deleteValues(List.of(row(table, 5)), "word");
      assertSameRowsHoweverRead(table, "SET skep.memory.bytes=200k;");
    }
  }

  @Test
  public void deletesByAColumnThatWasDropped() {
    LibraryTable table = create("dropped", "parquet", 2);
    table.append(rows(table, 1, 4));
    table.deleteValues(List.of(row(table, 2)), "word");
    table.table().updateSchema().deleteColumn("word").commit();
    assertEquals(List.of("1\t[1]", "3\t[3]"), WAREHOUSE.sorted("SELECT * FROM " + table.name()));
  }
}
