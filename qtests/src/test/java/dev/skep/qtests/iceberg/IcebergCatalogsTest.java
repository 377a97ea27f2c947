package dev.skep.qtests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.format.FileReading;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.embedded.SqliteCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.types.Types;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.runner.RunWith;

/** Skep and Iceberg's library find the same versions of a table, in each kind of catalog. */
@RunWith(WithIcebergLibrary.class)
public class IcebergCatalogsTest {
  @ClassRule public static final IcebergWarehouse WAREHOUSE = new IcebergWarehouse();

  private static final Schema SCHEMA = new Schema(optional(1, "a", Types.IntegerType.get()));

  private static LibraryTable create(String name) {
    return WAREHOUSE.create(name, SCHEMA, PartitionSpec.unpartitioned(), Map.of());
  }

  @Test
  public void theEmbeddedCatalogSwapsOnlyTheExpectedVersion() {
    WAREHOUSE.run("CREATE TABLE swapped (a int) STORED BY ICEBERG");
    Path file = WAREHOUSE.folder(".skep").resolve("catalog.db");
    try (Catalog catalog = SqliteCatalog.at(file, "file:" + WAREHOUSE.folder(""))) {
      TableName name = new TableName("default", "swapped");
      Table first = catalog.table(name, null);
      WAREHOUSE.run("ALTER TABLE swapped ADD COLUMNS (b int)");
      Table second = catalog.table(name, null);
      assertFalse(catalog.swapTable(first, first));
      assertFalse(catalog.swapTable(null, first));
      assertEquals(second, catalog.table(name, null));
      assertTrue(catalog.swapTable(second, first));
      assertEquals(first, catalog.table(name, null));
    }
  }

  @Test
  public void takesTurnsWithTheLibraryOnATableByLocation() throws IOException {
    WAREHOUSE.run(
        "CREATE TABLE turns (a int) STORED BY ICEBERG TBLPROPERTIES (%s)"
            .formatted(IcebergWarehouse.BY_LOCATION));
    LibraryTable table = WAREHOUSE.load("turns");
    table.append(table.row(1));
    WAREHOUSE.run("ALTER TABLE turns ADD COLUMNS (b string)");
    WAREHOUSE.run("ALTER TABLE turns SET PARTITION SPEC (bucket(4, b))");
    table.table().refresh();
    assertEquals("bucket[4]", table.table().spec().fields().get(0).transform().toString());
    table.append(table.row(2, "two"));
    Files.writeString(WAREHOUSE.folder("turns/metadata/version-hint.text"), "1");
    assertEquals(List.of("1\tnull", "2\ttwo"), WAREHOUSE.sorted("SELECT * FROM turns"));
    WAREHOUSE.run("DROP TABLE turns");
    assertFalse(Files.exists(WAREHOUSE.folder("turns")));
  }

  @Test
  public void dropsOnlyFilesThatATableOwns() throws IOException {
    LibraryTable table = create("lent");
    table.append(table.row(1));
    String metadata =
        ((HasTableOperations) table.table()).operations().current().metadataFileLocation();
    WAREHOUSE.run(
        "CREATE TABLE borrower STORED BY ICEBERG TBLPROPERTIES ('metadata_location'='%s')"
            .formatted(metadata));
    assertEquals(List.of("1"), WAREHOUSE.run("SELECT * FROM borrower; DROP TABLE borrower PURGE"));
    WAREHOUSE.assertSameRows(table);

    Files.writeString(WAREHOUSE.folder("lent/notes.txt"), "not the table's");
    WAREHOUSE.run("ALTER TABLE lent SET TBLPROPERTIES ('external.table.purge'='true')");
    WAREHOUSE.run("DROP TABLE lent");
    try (Stream<Path> left = Files.list(WAREHOUSE.folder("lent"))) {
      assertEquals(List.of(WAREHOUSE.folder("lent/notes.txt")), left.toList());
    }
  }

  @Test
  public void readsSnapshotsBranchesAndTags() {
    LibraryTable table = create("travelled");
    table.append(table.row(1));
    Snapshot first = table.table().currentSnapshot();
    table.table().manageSnapshots().createTag("Start", first.snapshotId()).commit();
    table.table().manageSnapshots().createBranch("side").commit();
    table.table().updateSchema().addColumn("b", Types.IntegerType.get()).commit();
    table.append(table.row(2, 3));
    String at = Instant.ofEpochMilli(first.timestampMillis()).toString().replaceAll("[TZ]", " ");
    for (String version :
        List.of(
            "travelled FOR SYSTEM_VERSION AS OF " + first.snapshotId(),
            "travelled FOR SYSTEM_VERSION AS OF 'Start' t",
            "travelled FOR SYSTEM_TIME AS OF '" + at.strip() + "'",
            "default.travelled.tag_Start")) {
      assertEquals(version, List.of("1"), WAREHOUSE.run("SELECT * FROM " + version));
    }
    assertEquals(List.of("1\tnull"), WAREHOUSE.run("SELECT * FROM default.travelled.branch_side"));
    assertEquals(
        List.of("2"),
        WAREHOUSE.run(
            "SELECT a FROM travelled FOR SYSTEM_TIME AS OF current_timestamp + INTERVAL '1' DAY"
                + " EXCEPT SELECT a FROM default.travelled.tag_Start"));
    WAREHOUSE.assertFails(
        "SELECT * FROM travelled FOR SYSTEM_TIME AS OF '2001-01-01'", "no snapshot as old as");
    WAREHOUSE.assertFails("SELECT * FROM default.travelled.branch_Start", "no branch 'Start'");
    WAREHOUSE.assertFails("DELETE FROM default.travelled.tag_Start", "only read");
    WAREHOUSE.assertFails("DROP TABLE default.travelled.branch_side", "needs a table");
  }

  @Test
  public void readsEveryMetadataTable() {
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).truncate("a", 10).build();
    LibraryTable table = WAREHOUSE.create("m", SCHEMA, spec, Map.of());
    table.deletePositions(
        table.append(table.row(1), table.row(2), table.row(15)).subList(0, 1), at -> at == 0);
    Map.of(
            "files all_files entries all_entries all_manifests metadata_log_entries", 3,
            "data_files all_data_files manifests partitions snapshots history", 2,
            "delete_files all_delete_files refs", 1)
        .forEach(
            (names, rows) -> {
              for (String name : names.split(" ")) {
                assertEquals(
                    name, (int) rows, WAREHOUSE.run("SELECT * FROM default.m." + name).size());
              }
            });
    assertEquals(
        List.of("0\t2\tPARQUET\t1\t2", "10\t1\tPARQUET\t15\t15"),
        WAREHOUSE.sorted(
            "SELECT `partition`.a_trunc, record_count, file_format, readable_metrics.a.lower_bound,"
                + " readable_metrics.a.upper_bound FROM default.m.data_files"));
    assertEquals(
        List.of("current-spec-id=0/a_trunc=0", "current-spec-id=0/a_trunc=10"),
        WAREHOUSE.run("SHOW PARTITIONS m"));
  }

  @Test
  public void showsAStatementThatMakesTheTableAgain() {
    WAREHOUSE.run(
        """
        CREATE TABLE shown (a int NOT NULL, `from` date) COMMENT 'Twice.'
        PARTITIONED BY SPEC (bucket(4, a), month(`from`)) STORED BY ICEBERG STORED AS ORC;
        INSERT INTO shown VALUES (1, '2020-01-01')""");
    String statement = String.join("\n", WAREHOUSE.run("SHOW CREATE TABLE shown"));
    List<String> described = WAREHOUSE.run("DESCRIBE shown");
    WAREHOUSE.run("DROP TABLE shown;" + statement);
    assertEquals(described, WAREHOUSE.run("DESCRIBE shown"));
    assertEquals("orc", WAREHOUSE.load("shown").table().properties().get("write.format.default"));
  }

  @Test
  public void whatTasksReadCanTravelToACluster() {
    LibraryTable table = create("sent");
    table.deletePositions(table.append(table.row(1), table.row(2)), at -> at == 0);
    table.deleteValues(List.of(table.row(2)), "a");
    for (String part : List.of("branch_main", "files", "entries", "all_manifests", "partitions")) {
      List<FileReading> readings = WAREHOUSE.readings("sent", part);
      assertFalse(part, readings.isEmpty());
      readings.forEach(reading -> assertTrue(SerializationUtils.serialize(reading).length > 0));
    }
  }

  @Test
  public void usesAHadoopCatalog() throws IOException {
    String folder = WAREHOUSE.newFolder().toString();
    try (HadoopCatalog catalog = new HadoopCatalog(IcebergWarehouse.hadoop(), folder)) {
      LibraryTable table =
          new LibraryTable("far", catalog.createTable(TableIdentifier.of("x", "y"), SCHEMA));
      table.append(table.row(5));
      WAREHOUSE.run(
          """
          SET iceberg.catalog.lake.type=hadoop; SET iceberg.catalog.lake.warehouse=%s;
          CREATE EXTERNAL TABLE far STORED BY ICEBERG
            TBLPROPERTIES ('iceberg.catalog'='lake', 'name'='x.y')"""
              .formatted(folder));
      WAREHOUSE.assertSameRows(table);
    }
  }

  @Test
  public void usesARestCatalog() throws IOException {
    try (RestServer server = new RestServer(WAREHOUSE.newFolder().toPath())) {
      String create =
          "CREATE TABLE served (a int) STORED BY ICEBERG TBLPROPERTIES ('iceberg.catalog'='r')";
      WAREHOUSE.assertFails(create, "set iceberg.catalog.r.type");
      WAREHOUSE.run("SET iceberg.catalog.r.type=rest; SET iceberg.catalog.r.uri=" + server.uri());
      WAREHOUSE.assertFails(create, "the token is wrong");
      WAREHOUSE.run("SET iceberg.catalog.r.token=" + RestServer.TOKEN + ";" + create);
      TableIdentifier name = TableIdentifier.of("default", "served");
      LibraryTable table = new LibraryTable("served", server.catalog.loadTable(name));
      table.append(table.row(1));
      server.losesNextAnswer = true;
      WAREHOUSE.assertFails("ALTER TABLE served ADD COLUMNS (b int)", "it is not known whether");
      assertEquals(List.of("1\tnull"), WAREHOUSE.run("SELECT * FROM served"));
      WAREHOUSE.assertSameRows(table);
      WAREHOUSE.run("DROP TABLE served");
      assertFalse(server.catalog.tableExists(name));
    }
  }
}
