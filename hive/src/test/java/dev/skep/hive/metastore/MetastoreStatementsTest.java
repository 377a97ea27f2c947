package dev.skep.hive.metastore;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.api.CreateCatalogRequest;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Whole statements on a real Metastore. They use no Parquet or ORC, whose classes Hive's jar
 * shadows on this module's class path.
 */
public class MetastoreStatementsTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String USER_HOME = System.getProperty("user.home");

  /** What Hive and Spark leave after they have analyzed a table, at a time long past. */
  private static final Map<String, String> ANALYZED =
      Map.of(
          "COLUMN_STATS_ACCURATE", "{\"BASIC_STATS\":\"true\"}",
          "spark.sql.statistics.totalSize", "2",
          "spark.sql.statistics.colStats.a.max", "1",
          "transient_lastDdlTime", "1000");

  private static MetastoreServer server;
  private static Settings settings;
  private static Connection hive;

  private Path home;

  @BeforeClass
  public static void start() throws IOException, InterruptedException {
    server = new MetastoreServer(FOLDER.newFolder().toPath(), Map.of());
    settings = server.clientSettings().with("hive.metastore.client.connect.retry.delay", "0s");
    hive = new Connection(settings);
  }

  @AfterClass
  public static void stop() {
    hive.close();
    server.close();
  }

  /** The locks and the journal lie in the user's home. */
  @Before
  public void leaveHome() throws IOException {
    home = FOLDER.newFolder().toPath();
    System.setProperty("user.home", home.toString());
  }

  @After
  public void comeHome() {
    System.setProperty("user.home", USER_HOME);
  }

  @Test
  public void aSessionWithDoAsCallsUnderItsUsersName() {
    Scripts.runFor("ann", "CREATE DATABASE anns WITH DBPROPERTIES ('locked' = 'ann')", settings);
    try {
      assertEquals(
          List.of("anns"), Scripts.runFor("ann", "USE anns; SELECT current_database()", settings));
      SkepException refusal =
          assertThrows(SkepException.class, () -> Scripts.runFor("bob", "USE anns", settings));
      assertTrue(refusal.detail(), refusal.detail().contains("Permission denied"));
    } finally {
      Scripts.runFor("ann", "DROP DATABASE anns", settings);
    }
  }

  @Test
  public void aDaysWorkGivesItsRows() {
    checkADaysWork(settings);
  }

  @Test
  public void aMaterializedViewIsStoredWithItsSources() {
    assumeTrue(MetastoreServer.VERSION >= 3);
    assertEquals(
        List.of("2\t20"),
        run(
            """
            CREATE DATABASE shop; USE shop;
            CREATE TABLE a (k int, v int);
            INSERT INTO a VALUES (1, 10);
            CREATE MATERIALIZED VIEW m DISABLE REWRITE PARTITIONED ON (k) STORED AS TEXTFILE
            AS SELECT k, v FROM a;
            CREATE MATERIALIZED VIEW n DISABLE REWRITE STORED AS TEXTFILE AS SELECT k, v FROM m;
            INSERT OVERWRITE TABLE a VALUES (2, 20);
            USE default;
            ALTER MATERIALIZED VIEW shop.m REBUILD;
            ALTER MATERIALIZED VIEW shop.n REBUILD;
            SELECT * FROM shop.n;
            """));
    var stored = hive.ask(client -> Tables.find(client, new TableName("shop", "m"))).orElseThrow();
    assertEquals("MATERIALIZED_VIEW", stored.getTableType());
    assertEquals(Set.of("shop.a"), stored.getCreationMetadata().getTablesUsed());
    assertEquals(
        "SELECT `v` AS `v`, `k` AS `k` FROM (SELECT k, v FROM `shop`.a\n) `m`",
        stored.getViewExpandedText());
    assertFails("renaming a materialized view", "ALTER TABLE shop.n RENAME TO shop.o", settings);
    assertEquals(List.of("2\t20"), run("SELECT * FROM shop.n; DROP DATABASE shop CASCADE"));
  }

  @Test
  public void anInsertKeepsTheSpellingOfNestedFields() {
    run(
        "CREATE TABLE spelt (s struct<firstName:int>); INSERT INTO spelt SELECT named_struct('firstname', 1)");
    var stored =
        hive.ask(client -> Tables.find(client, new TableName("default", "spelt"))).orElseThrow();
    assertEquals("struct<firstName:int>", stored.getSd().getCols().get(0).getType());
    run("DROP TABLE spelt");
  }

  @Test
  public void anImportMakesATableWithItsPartitions() throws IOException {
    assertEquals(
        List.of("1\tx", "2\ty"),
        run(
            """
            CREATE DATABASE moving; USE moving;
            CREATE TABLE a (n int) PARTITIONED BY (p string);
            INSERT INTO a VALUES (1, 'x'), (2, 'y');
            EXPORT TABLE a TO '%1$s';
            IMPORT TABLE b FROM '%1$s';
            SELECT * FROM b ORDER BY n;
            DROP DATABASE moving CASCADE;
            """
                .formatted(FOLDER.newFolder())));
  }

  @Test
  public void anotherCatalogHasTablesOfItsOwn() throws IOException {
    assumeTrue(MetastoreServer.VERSION >= 3);
    Path root = FOLDER.newFolder().toPath();
    hive.tell(
        client ->
            client.thrift().create_catalog(new CreateCatalogRequest(catalogAt("spark", root))));
    Settings spark = settings.with("metastore.catalog.default", "Spark");
    run("CREATE TABLE twin AS SELECT 'hive' AS owner; CREATE DATABASE only_hive");
    run(
        "CREATE TABLE twin AS SELECT 'first' AS owner; INSERT OVERWRITE TABLE twin SELECT 'spark'",
        spark);
    assertEquals(
        List.of("hive", "spark", "default"),
        run(
            "SELECT * FROM twin; SET metastore.catalog.default=spark; SELECT * FROM twin; SHOW DATABASES"));
    assertTrue(Files.exists(root.resolve("twin/000000_0")));
    checkADaysWork(spark);
    run("DROP TABLE twin", spark);
    assertEquals(List.of("hive"), run("SELECT * FROM twin"));
  }

  @Test
  public void whatCannotBeFollowedIsRefusedByName() {
    Map.of(
            "metastore.catalog.default", "absent",
            "hive.metastore.service.discovery.mode", "zookeeper",
            "hive.metastore.client.socket.timeout", "soon",
            "metastore.sasl.enabled", "true",
            "hive.metastore.uris", "127.0.0.1")
        .forEach(
            (key, value) ->
                assertFails(key.replace("hive.", ""), "SHOW TABLES", settings.with(key, value)));
  }

  @Test
  public void aMetastore2RefusesWhatItWouldLose() {
    assumeTrue(MetastoreServer.VERSION == 2);
    assertFails(
        "NOT NULL constraint in a Metastore 2", "CREATE TABLE strict (a INT NOT NULL)", settings);
    assertEquals(List.of(), run("SHOW TABLES LIKE 'strict'"));
    assertFails(
        "location in a Metastore 2",
        "CREATE DATABASE fixed; ALTER DATABASE fixed SET LOCATION 'file:" + home + "'",
        settings);
  }

  @Test
  public void theNewerNameOfAKeyWinsAndADeadServerIsPassedOver() throws IOException {
    run("CREATE TABLE reached AS SELECT 1 AS a");
    String dead = MetastoreServer.uri(MetastoreServer.freePort());
    Settings both =
        settings
            .with("hive.metastore.uris", dead)
            .with("metastore.thrift.uris", dead + ",\n  " + MetastoreServer.uri(server.port()))
            .with("hive.metastore.uri.selection", "SEQUENTIAL");
    assertEquals(List.of("1"), run("SELECT * FROM reached", both));
    assertFails("Connection refused", "SHOW TABLES", settings.with("metastore.thrift.uris", dead));
  }

  @Test
  public void aBrokenCallIsRepeatedAsOftenAsSetSays() throws IOException {
    try (Relay relay = new Relay(server.port())) {
      Settings relayed = settings.with("hive.metastore.uris", relay.uri());
      relay.fragileCall = "get_all_tables";
      relay.breaks.set(2);
      assertFails("the Metastore at " + relay.uri(), "SHOW TABLES", relayed);
      relay.breaks.set(3);
      run("SHOW DATABASES; SET hive.metastore.failure.retries=3; SHOW TABLES", relayed);
      assertEquals(6, Collections.frequency(relay.calls, "get_all_tables"));
    }
  }

  @Test
  public void newDatabasesGoWhereTheWarehouseKeysSay() {
    Settings managed = settings.with("metastore.warehouse.dir", home + "/managed");
    run("CREATE DATABASE by_server");
    run("CREATE DATABASE by_key", managed);
    run(
        "CREATE DATABASE by_external",
        managed.with("hive.metastore.warehouse.external.dir", home + "/external"));
    assertTrue(Files.isDirectory(server.warehouse().resolve("by_server.db")));
    assertTrue(Files.isDirectory(home.resolve("managed/by_key.db")));
    assertTrue(Files.isDirectory(home.resolve("external/by_external.db")));
  }

  @Test
  public void theOrderOfTheUrisDoesNotChooseTheLockFolder() throws IOException {
    String one = MetastoreServer.uri(server.port());
    String other = "thrift://localhost:" + server.port();
    run("SHOW TABLES", settings.with("hive.metastore.uris", one + "," + other));
    run("SHOW TABLES", Settings.EMPTY.with("metastore.thrift.uris", other + "/, " + one));
    try (Stream<Path> folders = Files.list(home.resolve(".skep/catalogs"))) {
      assertEquals(1, folders.count());
    }
  }

  @Test
  public void aJournalInAFolderNamedAfterAnotherOrderIsRecovered() throws IOException {
    String uris = "thrift://localhost:" + server.port() + "," + MetastoreServer.uri(server.port());
    Path former = home.resolve(".skep/catalogs").resolve(PartitionNames.escape(uris));
    Settings unsorted = settings.with("hive.metastore.uris", uris);
    run("CREATE TABLE crashed AS SELECT 1 AS a");
    // At this step the old file is out of the way, and the new one is not in place yet.
    assertThrows(
        SkepException.class,
        () ->
            run(
                "SET skep.test.commit.crash=4; INSERT OVERWRITE TABLE crashed SELECT 2",
                unsorted.with("skep.catalog.dir", former.toString())));
    assertNotEquals(0, former.resolve("journal").toFile().list().length);
    assertEquals(1, run("SELECT * FROM crashed", unsorted).size());
    assertEquals(0, former.resolve("journal").toFile().list().length);
  }

  @Test
  public void recoveryKnowsItsOwnEditThoughTheMetastoreStoresItOtherwise() throws IOException {
    run("CREATE DATABASE late");
    Map<String, List<String>> partitionsAfter = new LinkedHashMap<>();
    partitionsAfter.put("CREATE TABLE t PARTITIONED BY (p) AS SELECT 1 a, 1 p", List.of("p=1"));
    partitionsAfter.put("INSERT INTO t VALUES (2, 2)", List.of("p=1", "p=2"));
    partitionsAfter.put("ALTER TABLE t DROP PARTITION (p = 1)", List.of("p=2"));
    for (var statement : partitionsAfter.entrySet()) {
      Path journal = FOLDER.newFolder().toPath().resolve("journal");
      Settings own = settings.with("skep.catalog.dir", journal.getParent().toString());
      for (int step = 3; step == 3 || named(journal, ".committed").isEmpty(); step++) {
        crash(step, "USE late;" + statement.getKey(), own);
      }
      // Recovery makes the edit, and is made to die before it can note that it has.
      run("SHOW DATABASES", own.with("skep.test.commit.crash", "2"));
      Path applied = named(journal, ".applied").orElseThrow();
      Files.move(applied, Path.of(applied.toString().replace(".applied", ".committed")));
      assertEquals(statement.getValue(), run("SHOW PARTITIONS late.t", own));
      assertEquals(0, journal.toFile().list().length);
    }
    assertEquals(1, run("SELECT * FROM late.t").size());
  }

  @Test
  public void recoveryLeavesWhatAnotherClientHasDoneSince() throws IOException {
    Settings own = settings.with("skep.catalog.dir", FOLDER.newFolder().toString());
    run("CREATE TABLE altered AS SELECT 1 a; CREATE TABLE doomed AS SELECT 1 a");
    crash(6, "INSERT OVERWRITE TABLE altered SELECT 2", own);
    run("ALTER TABLE altered ADD COLUMNS (b int)");
    assertEquals(List.of("2"), run("SELECT a FROM altered WHERE b IS NULL", own));

    crash(5, "DROP TABLE doomed", own);
    run("DROP TABLE doomed; CREATE TABLE doomed AS SELECT 3 a");
    assertFails("on default.doomed cannot be finished safely", "SELECT * FROM doomed", own);
    assertEquals(List.of("3"), run("SELECT * FROM doomed"));
  }

  @Test
  public void anOverwritesCallsDoNotGrowWithTheMetastore() throws IOException {
    run("CREATE DATABASE busy; CREATE TABLE busy.t (a INT)");
    List<String> before = callsOfOverwrites();
    run(
        IntStream.range(0, 12)
            .mapToObj(
                i ->
                    "CREATE DATABASE d%d; CREATE TABLE d%d.t (a INT); CREATE TABLE busy.t%d (a INT);"
                        .formatted(i, i, i))
            .collect(Collectors.joining()));
    run("CREATE DATABASE secret WITH DBPROPERTIES ('locked' = 'yes')");
    assertFails("Permission denied", "USE secret", settings);
    assertEquals(before, callsOfOverwrites());
  }

  @Test
  public void anUnreadableDatabaseOfALikelyNameFailsNoOverwrite() throws IOException {
    run("CREATE DATABASE hr WITH DBPROPERTIES ('locked' = 'yes'); CREATE TABLE staff (a INT)");
    Files.createDirectories(server.warehouse().resolve("staff/hr"));
    assertEquals(List.of("1"), run("INSERT OVERWRITE TABLE staff SELECT 1; SELECT * FROM staff"));
  }

  @Test
  public void anOverwriteSparesTheDatabasesAndTablesBelowIt() {
    run(
        """
        CREATE DATABASE lake LOCATION '%1$s/a/zone/lake.db';
        CREATE DATABASE far;
        CREATE EXTERNAL TABLE far.clicks (a INT) LOCATION '%1$s/b/raw/clicks';
        CREATE TABLE shell (a INT) LOCATION '%1$s/c';
        CREATE EXTERNAL TABLE pearl (a INT) LOCATION '%1$s/c/unrelated_name'"""
            .formatted(home));
    String export = "INSERT OVERWRITE DIRECTORY '%s' SELECT 1";
    assertFails("the database default", export.formatted(server.warehouse()), settings);
    assertFails("the database lake", export.formatted(home.resolve("a")), settings);
    assertFails("the table far.clicks", export.formatted(home.resolve("b")), settings);
    assertFails("the table default.pearl", "INSERT OVERWRITE TABLE shell SELECT 1", settings);
  }

  @Test
  public void writesRefreshTheTimeAndClearStaleStatistics() throws IOException {
    Path file = Files.writeString(home.resolve("rows"), "5\n");
    run("CREATE TABLE counted AS SELECT 1 AS a");
    for (String statement :
        List.of(
            "INSERT INTO counted SELECT 2",
            "INSERT OVERWRITE TABLE counted SELECT 3",
            "LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE counted",
            "INSERT INTO counted SELECT 'after a load, when no counts are known' IS NULL",
            "TRUNCATE TABLE counted",
            "ALTER TABLE counted SET TBLPROPERTIES ('skip.header.line.count' = '1')",
            "ALTER TABLE counted SET LOCATION 'file:" + home.resolve("other") + "'")) {
      analyze("counted");
      run(statement);
      assertFresh(statement, stored("counted").getParameters());
    }
  }

  @Test
  public void aWriteToAPartitionClearsItsStatisticsAndTheTablesOnly() {
    run(
        "CREATE TABLE daily PARTITIONED BY (p) AS SELECT 1 AS a, explode AS p FROM (SELECT explode(array(1, 2)) AS explode) s");
    analyze("daily");
    run("INSERT INTO daily PARTITION (p = 1) SELECT 2");
    assertFresh("the partition", partition("daily", "p=1"));
    assertTrue(partition("daily", "p=2").entrySet().containsAll(ANALYZED.entrySet()));
    assertEquals(Set.of(Table.LAST_CHANGE), analyzedKeys(stored("daily").getParameters()));
    analyze("daily");
    run("ALTER TABLE daily DROP PARTITION (p = 1)");
    assertEquals(Set.of(Table.LAST_CHANGE), analyzedKeys(stored("daily").getParameters()));
  }

  @Test
  public void statisticsThatStillHoldAreKept() {
    run(
        "CREATE TABLE steady (a INT) PARTITIONED BY (p INT); INSERT INTO steady PARTITION (p = 1) SELECT 1");
    analyze("steady");
    run("ALTER TABLE steady TOUCH");
    assertNotEquals("1000", stored("steady").getParameters().get(Table.LAST_CHANGE));
    run(
        "ALTER TABLE steady SET TBLPROPERTIES ('comment' = 'c'); ALTER TABLE steady RENAME TO kept");
    assertEquals(ANALYZED.keySet(), analyzedKeys(stored("kept").getParameters()));
    assertEquals(ANALYZED.keySet(), analyzedKeys(partition("kept", "p=1")));
  }

  @Test
  public void listenersHearOfNewFilesWhereHiveWouldTellThem() throws IOException {
    run(
        "CREATE TABLE heard (a INT); CREATE TABLE parts (a INT) PARTITIONED BY (p INT); INSERT INTO heard SELECT 0");
    assertFalse(Files.exists(server.inserts()));
    run(
        """
        SET hive.metastore.dml.events=true;
        INSERT INTO heard SELECT 1;
        INSERT OVERWRITE TABLE heard SELECT 2;
        INSERT INTO parts PARTITION (p = 1) SELECT 3;
        INSERT INTO parts PARTITION (p = 1) SELECT 4;
        ALTER TABLE heard SET TBLPROPERTIES ('a' = 'b');
        CREATE TEMPORARY TABLE mine (a INT);
        INSERT INTO mine SELECT 5""");
    assertEquals(
        Stream.of("heard/000000_0_copy_1", "heard/000000_0", "parts/p=1/000000_0_copy_1")
            .map(file -> "file:" + server.warehouse().resolve(file))
            .toList(),
        Files.readAllLines(server.inserts()));
  }

  private void checkADaysWork(Settings chosen) {
    List<String> rows =
        run(
            """
            CREATE DATABASE shop; USE shop;
            ALTER DATABASE shop SET DBPROPERTIES ('team' = 'sales');
            CREATE TABLE customers (id INT, name STRING, CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE) STORED AS RCFILE;
            CREATE TABLE staged (customer INT, amount DECIMAL(8, 2)) PARTITIONED BY (day STRING);
            ALTER TABLE staged ADD CONSTRAINT fk FOREIGN KEY (customer) REFERENCES customers (id) DISABLE NOVALIDATE;
            INSERT INTO customers VALUES (1, 'ann'), (2, 'bo');
            INSERT INTO staged VALUES (1, 1.5, 'mon'), (2, 2.5, 'mon'), (1, 9, 'tue'), (2, 7, 'wed');
            INSERT OVERWRITE TABLE staged PARTITION (day = 'tue') VALUES (1, 4);
            ALTER TABLE staged DROP PARTITION (day = 'wed');
            ALTER TABLE staged PARTITION (day = 'tue') RENAME TO PARTITION (day = 'thu');
            ALTER TABLE staged ADD COLUMNS (note STRING) CASCADE;
            ALTER TABLE staged RENAME TO orders;
            CREATE FUNCTION shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
            CREATE VIEW totals AS SELECT name, sum(amount) AS total FROM orders JOIN customers ON id = customer GROUP BY name;
            SELECT shout(name), CAST(total AS DOUBLE) FROM totals ORDER BY 1;
            SHOW PARTITIONS orders;
            ALTER TABLE orders DROP CONSTRAINT fk;
            SHOW TABLES;
            USE default; DROP DATABASE shop CASCADE; SHOW DATABASES LIKE 'shop'""",
            chosen);
    assertEquals(
        List.of("ANN\t5.5", "BO\t2.5", "day=mon", "day=thu", "customers", "orders", "totals"),
        rows);
  }

  /** One overwrite of a plain folder, and one of a folder that holds another. */
  private static List<String> callsOfOverwrites() throws IOException {
    try (Relay relay = new Relay(server.port())) {
      Settings relayed = settings.with("hive.metastore.uris", relay.uri());
      run("INSERT OVERWRITE TABLE busy.t SELECT 1", relayed);
      Files.createDirectories(server.warehouse().resolve("busy.db/t/HIVE_UNION_SUBDIR_1"));
      run("CREATE TABLE IF NOT EXISTS in_default (a INT)");
      run(
          "INSERT OVERWRITE TABLE busy.t SELECT 2; CREATE TABLE busy.gone (a INT); DROP TABLE busy.gone",
          relayed);
      assertTrue(relay.calls.contains("get_table_objects_by_name_req"));
      return List.copyOf(relay.calls);
    }
  }

  private static void analyze(String name) {
    hive.tell(
        client -> {
          var table = stored(name);
          table.getParameters().putAll(ANALYZED);
          client
              .thrift()
              .alter_table_with_environment_context(
                  "default", name, table, ToThrift.keepingStatistics());
          for (var partition : client.thrift().get_partitions("default", name, (short) -1)) {
            partition.getParameters().putAll(ANALYZED);
            client
                .thrift()
                .alter_partitions_with_environment_context(
                    "default", name, List.of(partition), ToThrift.keepingStatistics());
          }
        });
    assertEquals(ANALYZED.keySet(), analyzedKeys(stored(name).getParameters()));
  }

  private static void assertFresh(String what, Map<String, String> properties) {
    assertEquals(what, Set.of(Table.LAST_CHANGE), analyzedKeys(properties));
    assertTrue(what, Long.parseLong(properties.get(Table.LAST_CHANGE)) > 1000);
  }

  private static Set<String> analyzedKeys(Map<String, String> properties) {
    return properties.keySet().stream().filter(ANALYZED::containsKey).collect(Collectors.toSet());
  }

  private static org.apache.hadoop.hive.metastore.api.Table stored(String name) {
    return hive.ask(client -> Tables.find(client, new TableName("default", name))).orElseThrow();
  }

  private static Map<String, String> partition(String table, String name) {
    return hive.ask(client -> client.thrift().get_partition_by_name("default", table, name))
        .getParameters();
  }

  private static Catalog catalogAt(String name, Path folder) {
    return new Catalog(name, "file:" + folder);
  }

  private static void crash(int step, String script, Settings chosen) {
    assertFails(
        "told to fail", "USE default; SET skep.test.commit.crash=" + step + ";" + script, chosen);
  }

  private static Optional<Path> named(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).findAny();
    }
  }

  private static void assertFails(String part, String script, Settings chosen) {
    String message =
        assertThrows(script, SkepException.class, () -> run(script, chosen)).describe();
    assertTrue(message, message.contains(part));
  }

  private static List<String> run(String script) {
    return run(script, settings);
  }

  private static List<String> run(String script, Settings chosen) {
    return Scripts.run(script, chosen);
  }
}
