package dev.skep.hive.metastore;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.hive.metastore.server.TransactionSchema;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.jspecify.annotations.Nullable;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Iceberg tables in a real Metastore. They are Avro, whose classes Hive's jar does not shadow. */
public class MetastoreIcebergTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static @Nullable MetastoreServer server;
  private static Settings settings;
  private static MetastoreCatalog catalog;

  @BeforeClass
  public static void start() throws IOException, InterruptedException {
    assumeTrue(MetastoreServer.VERSION >= 4);
    server =
        new MetastoreServer(FOLDER.newFolder().toPath(), Map.of(TransactionSchema.WANTED, "true"));
    settings =
        server
            .clientSettings()
            .with("hive.metastore.client.connect.retry.delay", "0s")
            .with("skep.catalog.dir", FOLDER.newFolder().toString());
    catalog = new MetastoreCatalog(settings);
  }

  @AfterClass
  public static void stop() {
    if (server != null) {
      catalog.close();
      server.close();
    }
  }

  private static List<String> run(String script) {
    return Scripts.run(script, settings);
  }

  private static Table record(String name) {
    return catalog.table(new TableName("default", name), null);
  }

  @Test
  public void aTableLivesThroughItsChanges() {
    assertEquals(
        List.of("b", "c"),
        run(
                """
            CREATE TABLE first (a string, b int) STORED BY ICEBERG STORED AS AVRO;
            ALTER TABLE first ADD COLUMNS (c date);
            ALTER TABLE first REPLACE COLUMNS (b int, c date);
            ALTER TABLE first SET OWNER USER ann;
            ALTER TABLE first RENAME TO second;
            SHOW COLUMNS IN second""")
            .stream()
            .map(String::strip)
            .toList());
    Table second = record("second");
    assertEquals("ann", second.owner());
    assertEquals(2, second.storage().columns().size());
    assertTrue(second.properties().get("metadata_location").contains("/first/metadata/00002-"));
    assertEquals(List.of(), run("DROP TABLE second; SHOW TABLES LIKE 'second'"));
  }

  /** Iceberg's HiveCatalog records no handler, since Spark would fail to load it. */
  @Test
  public void keepsARecordAsSparkMadeIt() {
    run("CREATE TABLE theirs (a int) STORED BY ICEBERG STORED AS AVRO");
    Table made = record("theirs");
    StorageFormat bare =
        new StorageFormat(
            "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
            "org.apache.hadoop.mapred.FileInputFormat",
            "org.apache.hadoop.mapred.FileOutputFormat",
            Map.of());
    Map<String, String> properties =
        Map.of(
            "table_type",
            "ICEBERG",
            "metadata_location",
            made.properties().get("metadata_location"));
    assertTrue(
        catalog.swapTable(
            made, made.withProperties(properties).withStorage(made.storage().withFormat(bare))));
    assertEquals(
        List.of("2"),
        run(
            """
            SET hive.support.concurrency=true;
            INSERT INTO theirs VALUES (1), (2);
            DELETE FROM theirs WHERE a = 1;
            SELECT * FROM theirs"""));
    assertEquals(bare, record("theirs").storage().format());
    assertFalse(record("theirs").properties().containsKey("storage_handler"));
  }

  @Test
  public void convertsAPartitionedTable() {
    assertEquals(
        List.of("1\tx", "2\ty"),
        run(
            """
            CREATE EXTERNAL TABLE old (a int) PARTITIONED BY (p string) STORED AS AVRO;
            INSERT INTO old VALUES (1, 'x');
            ALTER TABLE old CONVERT TO ICEBERG;
            INSERT INTO old VALUES (2, 'y');
            ALTER TABLE old RENAME TO converted;
            SELECT * FROM converted ORDER BY a;
            DROP TABLE converted"""));
  }

  /** In Avro, since Hive's own copies of Parquet and ORC come first on this module's test path. */
  @Test
  public void aConvertedTableIsWrittenAndDropped() {
    assertEquals(
        List.of("1\ta", "2\tc", "3\td"),
        run(
            """
            CREATE TABLE old (n int) PARTITIONED BY (p string) STORED AS AVRO;
            INSERT INTO old VALUES (1, 'a'), (2, 'b');
            ALTER TABLE old CONVERT TO ICEBERG;
            UPDATE old SET p = 'c' WHERE n = 2;
            INSERT INTO old VALUES (3, 'd');
            OPTIMIZE TABLE old REWRITE DATA;
            CREATE TABLE copied STORED BY ICEBERG STORED AS AVRO AS SELECT * FROM old;
            DROP TABLE old;
            SELECT * FROM copied ORDER BY n"""));
  }

  @Test
  public void aForkThatMovedToAnotherDatabaseKeepsItsFiles() {
    run(
        """
        CREATE DATABASE here; CREATE DATABASE there;
        CREATE TABLE here.stays STORED BY ICEBERG STORED AS AVRO AS SELECT 1 AS n""");
    Table stays = catalog.table(new TableName("here", "stays"), null);
    assertEquals(
        List.of("1"),
        run(
            """
            CREATE TABLE here.moves STORED BY ICEBERG TBLPROPERTIES ('metadata_location' = '%s');
            ALTER TABLE here.moves RENAME TO there.moves;
            DROP DATABASE here CASCADE;
            SELECT * FROM there.moves;
            ALTER TABLE there.moves SET TBLPROPERTIES ('external.table.purge' = 'true');
            DROP DATABASE there CASCADE"""
                .formatted(stays.properties().get("metadata_location"))));
    assertFalse(Files.exists(Locations.toLocalPath(stays.storage().location())));
  }

  @Test
  public void swapsOnlyTheExpectedVersion() {
    run("CREATE TABLE swapped (a int) STORED BY ICEBERG");
    Table first = record("swapped");
    run("ALTER TABLE swapped ADD COLUMNS (b int)");
    assertFalse(catalog.swapTable(first, first));
    assertFalse(catalog.swapTable(null, first));
    assertEquals(2, record("swapped").storage().columns().size());
  }

  @Test
  public void waitsForTheLockOfAnotherWriter() throws Exception {
    run("CREATE TABLE locked (a int) STORED BY ICEBERG");
    LockComponent table = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, "default");
    table.setTablename("locked");
    table.setOperationType(DataOperationType.NO_TXN);
    try (Connection other = new Connection(settings)) {
      LockRequest request = new LockRequest(List.of(table), "spark", "here");
      long lock = other.ask(client -> client.thrift().lock(request)).getLockid();
      CompletableFuture<List<String>> alter =
          CompletableFuture.supplyAsync(() -> run("ALTER TABLE locked ADD COLUMNS (b int)"));
      assertThrows(TimeoutException.class, () -> alter.get(1, TimeUnit.SECONDS));
      other.tell(client -> client.thrift().unlock(new UnlockRequest(lock)));
      alter.get(1, TimeUnit.MINUTES);
    }
    assertEquals(2, record("locked").storage().columns().size());
  }

  @Test
  public void takesOverTheLockOfAProcessThatWasKilled() throws Exception {
    assumeTrue(Files.exists(Path.of("/proc/self/ns/pid")));
    run("CREATE TABLE abandoned (a int) STORED BY ICEBERG");
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();
    LockComponent table = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, "default");
    table.setTablename("abandoned");
    table.setOperationType(DataOperationType.NO_TXN);
    LockRequest request = new LockRequest(List.of(table), "etl", "skep");
    request.setAgentInfo(LockHolder.name(ended.pid()));
    try (Connection other = new Connection(settings)) {
      other.tell(client -> client.thrift().lock(request));
    }
    run("ALTER TABLE abandoned ADD COLUMNS (b int)");
    assertEquals(2, record("abandoned").storage().columns().size());
    assertFalse(LockHolder.isDead(LockHolder.name(ProcessHandle.current().pid())));
  }

  @Test
  public void aCommitWhoseLineBreaksCountsOnce() throws IOException {
    run("CREATE TABLE cut (a int) STORED BY ICEBERG");
    try (Relay relay = new Relay(server.port())) {
      relay.fragileCall = "alter_table_with_environment_context";
      relay.breaks.set(1);
      Scripts.run(
          "ALTER TABLE cut ADD COLUMNS (b int)", settings.with("hive.metastore.uris", relay.uri()));
    }
    assertTrue(record("cut").properties().get("metadata_location").contains("/00001-"));
  }
}
