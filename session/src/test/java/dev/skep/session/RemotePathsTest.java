package dev.skep.session;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.session.RemoteRule.User;
import dev.skep.session.remote.RemoteStartup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** A remote user names no file outside the warehouse and the folders that the operator lists. */
public class RemotePathsTest {
  /** Each statement that takes a path, at the @. */
  private static final List<String> TAKING_PATHS =
      List.of(
          "LOAD DATA INPATH '@' INTO TABLE t",
          "CREATE EXTERNAL TABLE a (s STRING) LOCATION '@'",
          "CREATE TEMPORARY TABLE a (s STRING) LOCATION '@'",
          "CREATE TABLE a LOCATION '@' AS SELECT 1 n",
          "CREATE TABLE a LIKE t LOCATION '@'",
          "CREATE TABLE a LIKE FILE ORC '@'",
          "CREATE MATERIALIZED VIEW a LOCATION '@' AS SELECT * FROM t",
          "ALTER TABLE t SET LOCATION '@'",
          "ALTER TABLE parts ADD PARTITION (p='2') LOCATION '@'",
          "ALTER TABLE parts PARTITION (p='1') SET LOCATION '@'",
          "CREATE DATABASE a LOCATION '@'",
          "CREATE DATABASE a MANAGEDLOCATION '@'",
          "ALTER DATABASE d SET LOCATION '@'",
          "INSERT OVERWRITE DIRECTORY '@' SELECT 1",
          "EXPLAIN INSERT OVERWRITE DIRECTORY '@' SELECT 1",
          "EXPORT TABLE t TO '@'",
          "IMPORT TABLE a FROM '@'",
          "CREATE TABLE a STORED AS AVRO TBLPROPERTIES ('avro.schema.url'='@')",
          "ALTER TABLE t SET SERDEPROPERTIES ('avro.schema.url'='@')",
          "SELECT * FROM t ('avro.schema.url'='@')",
          "ALTER TABLE t SET SERDEPROPERTIES ('Path'='@')",
          "CREATE TABLE a STORED BY ICEBERG TBLPROPERTIES ('metadata_location'='@')",
          "CREATE TABLE a (s STRING) STORED BY ICEBERG TBLPROPERTIES ('write.data.path'='@')");

  @Rule public final RemoteRule server = new RemoteRule();

  @Before
  public void createTables() throws IOException {
    server.write("private/secret", "hush\n");
    server
        .operator()
        .rows(
            "CREATE TABLE t (s STRING); CREATE DATABASE d;"
                + "CREATE TABLE parts (s STRING) PARTITIONED BY (p STRING);"
                + "ALTER TABLE parts ADD PARTITION (p='1')");
  }

  private static void refuseEverywhere(User user, String path) {
    TAKING_PATHS.forEach(statement -> user.isRefused("the path", statement.replace("@", path)));
  }

  private List<String> namesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(server.path(folder))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  public void everySpellingOfAnOutsidePathIsRefused() throws IOException {
    Files.createSymbolicLink(server.path("warehouse/link"), server.path("private"));
    User user = server.remote();
    for (String path :
        List.of(
            "%/private",
            "file://%/private/new",
            "FILE://localhost%/private",
            "%/warehouse/../private",
            "%/warehouse-2",
            "%/warehouse/link",
            "%/warehouse/link/new",
            "%/warehouse/.skep",
            "%/warehouse/.skep/journal",
            "%/warehouse/t/.skep-staging-1",
            "%/warehouse",
            "%")) {
      refuseEverywhere(user, path);
      user.isRefused(
          "the path",
          "LOAD DATA LOCAL INPATH '" + path + "' INTO TABLE t",
          "INSERT OVERWRITE LOCAL DIRECTORY '" + path + "' SELECT 1");
    }
    user.isRefused(
        "the path",
        "LOAD DATA LOCAL INPATH 'pom.xml' INTO TABLE t",
        "ALTER TABLE parts ADD PARTITION (p='2') LOCATION '../../private'",
        "LOAD DATA LOCAL INPATH '%/warehouse/*/*.db' INTO TABLE t",
        "LOAD DATA LOCAL INPATH '%/warehouse/l?nk/secret' INTO TABLE t");
    user.isRefused("'paths'", "SELECT in_file('hush', '%/private/secret')");
    assertEquals(List.of("secret"), namesIn("private"));
    assertEquals(List.of(), user.rows("SELECT * FROM t"));
  }

  @Test
  public void otherFileSystemsAreNotContacted() throws IOException {
    try (ServerSocketChannel listener = ServerSocketChannel.open()) {
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      listener.configureBlocking(false);
      User user = server.remote();
      for (String scheme : List.of("http", "hdfs", "webhdfs", "ftp")) {
        refuseEverywhere(user, scheme + "://127.0.0.1:" + listener.socket().getLocalPort() + "/a");
      }
      refuseEverywhere(user, "har://%/private/a.har");
      assertNull(listener.accept());
    }
  }

  @Test
  public void namesAndPartitionValuesStayInTheirFolders() throws IOException {
    User user = server.remote();
    user.rows(
        "INSERT INTO parts PARTITION (p='/../../../private/a') VALUES ('a');"
            + "SET hive.exec.default.partition.name=/../../../private/b;"
            + "INSERT INTO parts VALUES ('b', NULL), ('c', '/../../../private/c');"
            + "CREATE DATABASE `/private`; CREATE TABLE `/private`.`/d` AS SELECT 1 n");
    assertEquals(List.of("3"), user.rows("SELECT count(*) FROM parts"));
    assertEquals(List.of("private", "warehouse"), namesIn(""));
    assertEquals(List.of("secret"), namesIn("private"));
  }

  @Test
  public void theWarehouseAndListedFoldersAreOpen() throws IOException {
    server.write("inbox/rows", "a\n");
    User user = server.remote("skep.remote.paths=%/inbox, file://%/outbox/");
    assertEquals(
        List.of("a"),
        user.rows(
            "LOAD DATA LOCAL INPATH '%/inbox/r*' INTO TABLE t;"
                + "INSERT OVERWRITE LOCAL DIRECTORY '%/outbox/a' SELECT * FROM t;"
                + "CREATE TEMPORARY TABLE scratch (s STRING);"
                + "LOAD DATA INPATH '%/outbox/a' INTO TABLE scratch;"
                + "CREATE TABLE b LOCATION '%/warehouse/landing/b' AS SELECT * FROM scratch;"
                + "SELECT * FROM b"));
    refuseEverywhere(user, "%/private");
    assertEquals(
        List.of("hush"),
        server
            .remote("skep.remote.allow=paths")
            .rows("CREATE EXTERNAL TABLE c (s STRING) LOCATION '%/private'; SELECT * FROM c"));
  }

  @Test
  public void theOperatorsTablesWorkWhereverTheyLie() throws IOException {
    server.write("data/old/rows", "a\n");
    server
        .operator()
        .rows("CREATE EXTERNAL TABLE e (s STRING) PARTITIONED BY (p INT) LOCATION '%/data'");
    assertEquals(
        List.of("a\t1", "b\t2"),
        server
            .remote()
            .rows(
                "ALTER TABLE e ADD PARTITION (p=1) LOCATION '%/data/old';"
                    + "INSERT INTO e VALUES ('b', 2); SELECT * FROM e ORDER BY p"));
  }

  @Test
  public void theServersOwnFilesAreClosedInsideOpenFolders() {
    User user =
        server.remote(
            "skep.remote.paths=%",
            "skep.catalog.dir=%/warehouse/catalog",
            "skep.audit.file=%/logs/audit.json",
            "hive.server2.keystore.path=%/private/secret");
    for (String path : List.of("%/warehouse/catalog/a", "%/logs", "%/private/secret")) {
      user.isRefused("files of its own", "CREATE TABLE a (s STRING) LOCATION '" + path + "'");
    }
    user.isRefused("files of its own", "CREATE TABLE catalog (s STRING)");
    assertFalse(Files.exists(server.path("logs")));
  }

  /** Only the spelling is judged, so none of these needs a server. */
  @Test
  public void theDefaultFileSystemIsOpenApartFromTheScratchFolder() {
    Settings operator =
        new Settings(
            Map.of(
                "fs.defaultFS", "hdfs://names:8020",
                "hive.metastore.warehouse.dir", "file:" + server.path("warehouse"),
                "skep.remote.paths", "s3a://lake/raw,gs://"));
    AllowedPaths paths =
        AllowedPaths.of(RemoteStartup.of(operator, Permissions.grantedBy(operator)));
    Stream.of(
            "/a",
            "hdfs:///a",
            "hdfs://names/a",
            "hdfs://NAMES:8020/a",
            "s3a://lake/raw/a",
            "gs://b/a")
        .forEach(paths::check);
    for (String path :
        List.of(
            "/tmp/skep/a",
            "/tmp",
            "hdfs:/a/../tmp/skep",
            "hdfs://names/tmp//skep/a",
            "//other/a",
            "hdfs://names:1/a",
            "hdfs://other:8020/a",
            "file:/a",
            "s3a://lake/raw/../a",
            "s3a://lake/rawer",
            "s3a://other/raw")) {
      assertThrows(path, SkepException.class, () -> paths.check(path));
    }
  }
}
