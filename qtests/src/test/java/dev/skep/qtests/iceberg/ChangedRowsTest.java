package dev.skep.qtests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;

/** Iceberg's library reads what Skep's changes leave, and a Java map says what that must be. */
@RunWith(WithIcebergLibrary.class)
public class ChangedRowsTest {
  private static final int ROWS = 6000;
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "n", Types.IntegerType.get()), optional(2, "p", Types.IntegerType.get()));

  @Rule public final IcebergWarehouse warehouse = new IcebergWarehouse();
  private final Map<Integer, Integer> model = new HashMap<>();
  private LibraryTable table;

  @Before
  public void open() {
    warehouse.createNumbers(ROWS);
  }

  private void create(int version, String format, String mode) {
    Map<String, String> properties = new HashMap<>();
    properties.put("format-version", Integer.toString(version));
    properties.put("write.format.default", format);
    List.of("update", "delete", "merge")
        .forEach(kind -> properties.put("write." + kind + ".mode", mode));
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).identity("p").build();
    table = warehouse.create("t", spec.schema(), spec, properties);
    warehouse.run("INSERT INTO t SELECT n, n % 3 FROM numbers WHERE n % 2 = 0");
    warehouse.run("INSERT INTO t SELECT n, n % 3 FROM numbers WHERE n % 2 = 1");
    for (int n = 0; n < ROWS; n++) {
      model.put(n, n % 3);
    }
  }

  private void check(String statement) {
    warehouse.run(statement);
    List<String> expected =
        model.entrySet().stream()
            .map(row -> row.getKey() + "\t" + row.getValue())
            .sorted()
            .toList();
    table.assertHolds(expected);
    assertEquals(expected, warehouse.run("SELECT * FROM t").stream().sorted().toList());
  }

  /** Returns the formats of the delete files. */
  private Set<FileFormat> change() {
    model.keySet().removeIf(n -> n % 7 == 0);
    check("DELETE FROM t WHERE n % 7 = 0");
    model.replaceAll((n, p) -> n % 5 == 0 ? p + 1 : p);
    check("UPDATE t SET p = p + 1 WHERE n % 5 = 0");
    table.latest().updateSpec().removeField("p").addField(Expressions.truncate("n", 4000)).commit();
    for (int n = 0; n < ROWS; n += 4) {
      model.compute(
          n, (key, p) -> p == null ? Integer.valueOf(9) : p == 0 ? null : Integer.valueOf(8));
    }
    check(
        """
        MERGE INTO t USING (SELECT n FROM numbers WHERE n % 4 = 0) s ON t.n = s.n
        WHEN MATCHED AND t.p = 0 THEN DELETE
        WHEN MATCHED THEN UPDATE SET p = 8
        WHEN NOT MATCHED THEN INSERT VALUES (s.n, 9)""");
    return table.files().stream()
        .flatMap(task -> task.deletes().stream())
        .map(ContentFile::format)
        .collect(Collectors.toSet());
  }

  private void compact() {
    check("OPTIMIZE TABLE t REWRITE DATA");
    assertTrue(table.files().stream().allMatch(task -> task.deletes().isEmpty()));
    assertEquals("0", table.latest().currentSnapshot().summary().get("total-delete-files"));
    check("ALTER TABLE t EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST 1");
    assertEquals(2, warehouse.dataFileNames(table).size());
  }

  @Test
  public void versionOneRewritesFiles() {
    create(1, "parquet", "merge-on-read");
    assertEquals(Set.of(), change());
    compact();
  }

  @Test
  public void copyOnWrite() {
    create(2, "orc", "copy-on-write");
    assertEquals(Set.of(), change());
    compact();
  }

  @Test
  public void positionDeletesInParquet() {
    create(2, "parquet", "merge-on-read");
    table.latest().updateProperties().set("write.delete.granularity", "file").commit();
    assertEquals(Set.of(FileFormat.PARQUET), change());
    compact();
  }

  @Test
  public void positionDeletesInOrcAndAvro() {
    create(2, "avro", "merge-on-read");
    model.remove(1);
    check("DELETE FROM t WHERE n = 1");
    table.latest().updateProperties().set("write.delete.format.default", "orc").commit();
    assertEquals(Set.of(FileFormat.ORC, FileFormat.AVRO), change());
    compact();
  }

  @Test
  public void vectorsTakeInEarlierPositionDeletes() {
    create(2, "parquet", "merge-on-read");
    model.keySet().removeIf(n -> n % 11 == 0);
    check("DELETE FROM t WHERE n % 11 = 0");
    table.latest().updateProperties().set("format-version", "3").commit();
    assertEquals(Set.of(FileFormat.PUFFIN), change());
    Set<List<Object>> lineage = lineage();
    compact();
    assertEquals(lineage, lineage());
  }

  /** Each row with its id and the sequence number of its last change. */
  private Set<List<Object>> lineage() {
    Schema schema = MetadataColumns.schemaWithRowLineage(SCHEMA);
    Set<List<Object>> rows = new HashSet<>();
    for (Record row : IcebergGenerics.read(table.latest()).project(schema).build()) {
      rows.add(List.of(row.get(0), row.get(2), row.get(3)));
    }
    return rows;
  }

  @Test
  public void wholeFilesAreDeletedUnread() {
    create(2, "parquet", "merge-on-read");
    table.files().stream()
        .filter(task -> task.file().partition().get(0, Integer.class) == 1)
        .forEach(task -> table.table().io().deleteFile(task.file().location()));
    model.values().removeIf(p -> p == 1);
    check("DELETE FROM t WHERE p = 2 - 1 AND n >= 0");
    assertEquals("2", table.latest().currentSnapshot().summary().get("deleted-data-files"));
  }
}
