package dev.skep.qtests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.types.Types;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;

/** The commands that need a snapshot's id or time, or files that no statement leaves. */
@RunWith(WithIcebergLibrary.class)
public class IcebergUpkeepTest {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "p", Types.IntegerType.get()), optional(2, "n", Types.IntegerType.get()));
  private static final String DELETE_ORPHANS = "ALTER TABLE t EXECUTE DELETE ORPHAN-FILES";
  private static final String OF_ANY_AGE = " OLDER THAN ('2200-01-01 00:00:00')";

  @Rule public final IcebergWarehouse warehouse = new IcebergWarehouse();
  private LibraryTable table;

  @Before
  public void create() {
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).identity("p").build();
    table = warehouse.create("t", SCHEMA, spec, Map.of("write.delete.mode", "merge-on-read"));
  }

  private Snapshot append(int p, int n) {
    table.append(table.row(p, n));
    return table.latest().currentSnapshot();
  }

  private static String timeOf(Snapshot snapshot) {
    return Instant.ofEpochMilli(snapshot.timestampMillis())
        .toString()
        .replace('T', ' ')
        .replace("Z", " UTC");
  }

  private List<Snapshot> snapshots() {
    return ((BaseTable) table.latest()).operations().current().snapshots();
  }

  private void execute(String call, Object... arguments) {
    warehouse.run("ALTER TABLE t EXECUTE " + call.formatted(arguments));
  }

  @Test
  public void goesBackAndForth() {
    Snapshot first = append(1, 1);
    Snapshot second = append(1, 2);
    Snapshot third = append(1, 3);
    execute("ROLLBACK('%s')", timeOf(third));
    table.assertHolds(List.of("1\t1", "1\t2"));
    execute("ROLLBACK(%d)", first.snapshotId());
    warehouse.assertFails(
        "ALTER TABLE t EXECUTE ROLLBACK(" + second.snapshotId() + ")", "ancestor");
    execute("CHERRY-PICK %d", third.snapshotId());
    table.assertHolds(List.of("1\t1", "1\t3"));
    execute("SET_CURRENT_SNAPSHOT(%d)", second.snapshotId());
    table.assertHolds(List.of("1\t1", "1\t2"));

    warehouse.run("ALTER TABLE t CREATE TAG a FOR SYSTEM_VERSION AS OF " + third.snapshotId());
    warehouse.run(
        "ALTER TABLE t CREATE BRANCH b FOR SYSTEM_TIME AS OF '%s'".formatted(timeOf(first)));
    assertEquals(third, table.latest().snapshot("a"));
    assertEquals(first, table.latest().snapshot("b"));
  }

  @Test
  public void expiresOnlyTheSnapshotsThatAreNamed() {
    table.table().updateProperties().set("history.expire.max-snapshot-age-ms", "1").commit();
    Snapshot first = append(1, 1);
    Snapshot second = append(1, 2);
    Snapshot third = append(1, 3);
    execute("EXPIRE_SNAPSHOTS('%d')", second.snapshotId());
    assertEquals(List.of(first, third), snapshots());
    execute("EXPIRE_SNAPSHOTS");
    assertEquals(List.of(third), snapshots());
    table.assertHolds(List.of("1\t1", "1\t2", "1\t3"));
  }

  @Test
  public void deletesOnlyOldFilesThatNothingRefersTo() throws IOException {
    warehouse.run(
        """
        INSERT INTO t VALUES (1, 1), (1, 2), (2, 3);
        DELETE FROM t WHERE n = 1;
        ALTER TABLE t CREATE TAG before;
        TRUNCATE TABLE t PARTITION (p = 1)""");
    Path old = Files.createFile(warehouse.folder("t").resolve("data/p=1/old.parquet"));
    Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofDays(4))));
    Path young = Files.createFile(warehouse.folder("t").resolve("metadata/young.avro"));
    warehouse.run(DELETE_ORPHANS);
    assertFalse(Files.exists(old));
    assertTrue(Files.exists(young));
    warehouse.run(DELETE_ORPHANS + OF_ANY_AGE);
    assertFalse(Files.exists(young));
    table.assertHolds(List.of("2\t3"));
    assertEquals(List.of("2", "3"), warehouse.sorted("SELECT n FROM default.t.tag_before"));
  }

  @Test
  public void takesNoOtherTablesFilesForOrphans() {
    String inner = warehouse.folder("t").resolve("inner").toString();
    warehouse.run(
        "CREATE EXTERNAL TABLE other STORED BY ICEBERG LOCATION '%s' AS SELECT 1 AS n"
            .formatted(inner));
    warehouse.run("DROP TABLE other");
    warehouse.assertFails(DELETE_ORPHANS + OF_ANY_AGE, "another Iceberg table");
    warehouse.run("CREATE EXTERNAL TABLE plain (n int) LOCATION '%s-plain'".formatted(inner));
    warehouse.assertFails(DELETE_ORPHANS + OF_ANY_AGE, "would destroy");
    warehouse.run("DROP TABLE plain; ALTER TABLE t SET TBLPROPERTIES ('gc.enabled' = 'false')");
    warehouse.assertFails(DELETE_ORPHANS + OF_ANY_AGE, "gc.enabled");
  }

  @Test
  public void deletesNothingThatAForkNeeds() {
    warehouse.run("CREATE TABLE origin STORED BY ICEBERG AS SELECT 1 AS n");
    fork("origin");
    warehouse.run("INSERT OVERWRITE TABLE origin SELECT 2");
    warehouse.assertFails(
        "ALTER TABLE fork EXECUTE DELETE ORPHAN-FILES" + OF_ANY_AGE, "origin may");
    warehouse.assertFails("ALTER TABLE origin EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST 1", "fork may");
    assertEquals(List.of("2"), warehouse.run("SELECT * FROM origin"));
    assertEquals(List.of("1"), warehouse.run("DROP TABLE origin; SELECT * FROM fork"));
  }

  @Test
  public void takesNoCommitsOfAnotherCatalogForOrphans() {
    append(1, 1);
    fork("t");
    warehouse.run("DROP TABLE t");
    append(1, 2);
    append(1, 3);
    warehouse.assertFails(
        "ALTER TABLE fork EXECUTE DELETE ORPHAN-FILES" + OF_ANY_AGE, "another catalog");
    assertEquals(3, table.rows().size());
  }

  @Test
  public void deletesMetadataThatHasLeftTheLog() {
    warehouse.run("ALTER TABLE t SET TBLPROPERTIES ('write.metadata.previous-versions-max' = '1')");
    List.of(1, 2, 3).forEach(n -> append(1, n));
    warehouse.run(DELETE_ORPHANS + OF_ANY_AGE);
    assertFalse(Files.exists(warehouse.folder("t").resolve("metadata/v3.metadata.json")));
    table.assertHolds(List.of("1\t1", "1\t2", "1\t3"));
  }

  private void fork(String name) {
    BaseTable origin = (BaseTable) warehouse.load(name).table();
    warehouse.run(
        "CREATE EXTERNAL TABLE fork STORED BY ICEBERG TBLPROPERTIES ('metadata_location' = '%s')"
            .formatted(origin.operations().current().metadataFileLocation()));
  }

  @Test
  public void aPlainTableKeepsOutOfARenamedTablesFolder() {
    warehouse.run(
        """
        CREATE TABLE sales STORED BY ICEBERG AS SELECT 1 AS n;
        ALTER TABLE sales RENAME TO archived;
        CREATE TABLE sales (n int);
        INSERT OVERWRITE TABLE sales SELECT 2""");
    assertEquals(List.of("2"), warehouse.run("SELECT * FROM sales; DROP TABLE sales"));
    assertEquals(List.of("1"), warehouse.run("SELECT * FROM archived"));
  }

  @Test
  public void compactsOnePartitionAndKeepsTheDeletesOfOthers() {
    table.append(table.row(1, 1), table.row(1, 2), table.row(2, 1), table.row(2, 2));
    table.deleteValues(List.of(table.row(1, 1), table.row(2, 1)), "n");
    append(1, 1);
    append(2, 3);
    warehouse.run("ALTER TABLE t PARTITION (p = 1) COMPACT 'major'");
    table.assertHolds(List.of("1\t1", "1\t2", "2\t2", "2\t3"));
    assertEquals(3, table.files().size());
    assertEquals("1", table.latest().currentSnapshot().summary().get("total-delete-files"));
  }

  @Test
  public void filesWithAnotherTablesFieldIdsAreConvertedOnlyIfTheIdsAgree() {
    for (String format : List.of("PARQUET", "ORC", "AVRO")) {
      String columns = "(a int, s struct<x:int, y:int>)";
      warehouse.run(
          """
          CREATE TABLE same%1$s %2$s STORED BY ICEBERG STORED AS %1$s;
          CREATE TABLE other%1$s (a int, gone int, s struct<x:int, y:int>) STORED BY ICEBERG STORED AS %1$s;
          ALTER TABLE other%1$s REPLACE COLUMNS %2$s"""
              .formatted(format, columns));
      for (String source : List.of("same", "other")) {
        String name = source + format.toLowerCase(Locale.ROOT);
        warehouse.run(
            """
            INSERT INTO %1$s SELECT 1, named_struct('x', 2, 'y', 3);
            CREATE EXTERNAL TABLE hive_%1$s %2$s STORED AS %3$s LOCATION '%4$s/data'"""
                .formatted(name, columns, format, warehouse.folder(name)));
        String convert = "ALTER TABLE hive_" + name + " CONVERT TO ICEBERG";
        if (source.equals("same")) {
          warehouse.run(convert);
        } else {
          warehouse.assertFails(convert, "other field ids than the table would for [s]");
        }
        assertEquals(List.of("1\t2\t3"), warehouse.run("SELECT a, s.x, s.y FROM hive_" + name));
      }
    }
  }

  @Test
  public void aNewColumnOfAConvertedTableDoesNotInheritValuesWithAName() {
    assertEquals(
        List.of("2\t3\tnull\tnull\tnull"),
        warehouse.run(
            """
            CREATE TABLE old STORED AS PARQUET AS SELECT 1 AS a, 2 AS b, named_struct('x', 3, 'y', 4) AS s;
            ALTER TABLE old CONVERT TO ICEBERG;
            ALTER TABLE old REPLACE COLUMNS (b int, s struct<x:int>);
            ALTER TABLE old CHANGE b renamed int;
            ALTER TABLE old ADD COLUMNS (a int, b int);
            ALTER TABLE old CHANGE s s struct<x:int, y:int>;
            SELECT renamed, s.x, s.y, a, b FROM old"""));
  }
}
