package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** One HDFS with encryption zones, seen directly and through viewfs, with the server's trash on. */
public class ZonesAndMountsTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final String USER = System.getProperty("user.name");

  private static MiniDFSCluster cluster;
  private static DistributedFileSystem hdfs;

  @BeforeClass
  public static void start() throws Exception {
    Configuration configuration = new Configuration();
    configuration.set(
        "hadoop.security.key.provider.path", "jceks://file" + FOLDER.newFolder() + "/keys.jks");
    configuration.set("fs.trash.interval", "600");
    cluster = new MiniDFSCluster.Builder(configuration, FOLDER.newFolder()).build();
    hdfs = cluster.getFileSystem();
    KeyProvider keys = cluster.getNameNode().getNamesystem().getProvider();
    keys.createKey("key", KeyProvider.options(configuration));
    keys.flush();
  }

  @AfterClass
  public static void stop() {
    cluster.close();
  }

  @Test
  public void aLoadIntoAZoneIsWholeOrAbsentAfterACrashAtAnyStep() throws IOException {
    TestWarehouse warehouse = warehouse(hdfs.getUri() + "/load");
    zone("/load/t");
    warehouse.run("CREATE TABLE t (a int); INSERT INTO t VALUES (1)");
    warehouse.write("inbox/data", "2\n");
    assertThrows(
        SkepException.class,
        () -> warehouse.volume("t").rename(warehouse.path("inbox/data"), warehouse.path("t/data")));
    crashLoad(warehouse, "inbox");
    assertTrue(hdfs.getFileStatus(new Path("/load/t/data")).isEncrypted());
    assertEquals(Map.of("000000_0", "1"), warehouse.files("t/.Trash/" + USER + "/Current/load/t"));
  }

  @Test
  public void aLoadAcrossMountsIsWholeOrAbsentAfterACrashAtAnyStep() throws IOException {
    TestWarehouse warehouse = mounted("across", "warehouse", "inbox");
    warehouse.run("CREATE TABLE t (a int); INSERT INTO t VALUES (1)");
    warehouse.write("viewfs://across/inbox/data", "2\n");
    crashLoad(warehouse, "viewfs://across/inbox");
    assertEquals(Map.of("000000_0", "1"), warehouse.files(trash("/across/warehouse/t")));
  }

  @Test
  public void aPartitionThatIsAZoneIsWrittenEmptiedAndDropped() throws IOException {
    TestWarehouse warehouse = warehouse(hdfs.getUri() + "/nested");
    warehouse.run("CREATE TABLE t (a int) PARTITIONED BY (p int)");
    zone("/nested/t/p=1");
    warehouse.run("INSERT INTO t VALUES (1, 1), (1, 2); INSERT OVERWRITE TABLE t VALUES (2, 1)");
    assertEquals(List.of("2\t1", "1\t2"), warehouse.run("SELECT * FROM t ORDER BY p"));
    assertTrue(hdfs.getFileStatus(new Path("/nested/t/p=1/000000_0")).isEncrypted());
    warehouse.run("ALTER TABLE t DROP PARTITION (p = 1)");
    assertEquals(Map.of("p=2/000000_0", "1"), warehouse.files("t"));
    assertEquals("2", warehouse.files(trash("/nested/t")).get("p=1/000000_0"));
  }

  @Test
  public void aRenameIntoAZoneCopiesAndSurvivesACrashAtAnyStep() throws IOException {
    TestWarehouse warehouse = warehouse(hdfs.getUri() + "/rename");
    zone("/rename/secret.db");
    warehouse.run(
        """
        CREATE DATABASE secret; CREATE TABLE t (a int) PARTITIONED BY (p int);
        INSERT INTO t VALUES (1, 1)""");
    for (int step = 2; warehouse.run("SHOW TABLES").contains("t"); step++) {
      assertEquals(Map.of("t/p=1/000000_0", "1"), warehouse.files(warehouse.location()));
      warehouse.crash(step, "ALTER TABLE t RENAME TO secret.t");
    }
    assertEquals(List.of("1\t1"), warehouse.run("SELECT * FROM secret.t"));
    assertEquals(Map.of("secret.db/t/p=1/000000_0", "1"), warehouse.files(warehouse.location()));
    assertTrue(hdfs.getFileStatus(new Path("/rename/secret.db/t/p=1/000000_0")).isEncrypted());
  }

  @Test
  public void aTableOrPartitionMayBeAMountOfItsOwn() throws IOException {
    TestWarehouse warehouse = mounted("own", "warehouse", "flat", "cold");
    warehouse.run(
        """
        CREATE TABLE flat (a int) LOCATION 'viewfs://own/flat'; INSERT INTO flat VALUES (1);
        CREATE TABLE t (a int) PARTITIONED BY (p int);
        ALTER TABLE t ADD PARTITION (p = 1) LOCATION 'viewfs://own/cold/one';
        INSERT INTO t VALUES (1, 1), (2, 2)""");
    assertEquals(Map.of("one/000000_0", "1"), warehouse.files("viewfs://own/cold"));
    warehouse.run("ALTER TABLE t PARTITION (p = 1) RENAME TO PARTITION (p = 3); DROP TABLE flat");
    assertEquals(Map.of("p=2/000000_0", "2", "p=3/000000_0", "1"), warehouse.files("t"));
    assertEquals(Map.of(), warehouse.files("viewfs://own/cold"));
    assertEquals(Map.of(), warehouse.files("viewfs://own/flat"));
    assertEquals(Map.of("flat/000000_0", "1"), warehouse.files(trash("/own")));
  }

  @Test
  public void aNewerFileOfTheSameSizeAndTimeIsNotRecoverysOwn() throws IOException {
    TestWarehouse warehouse = mounted("newer", "warehouse");
    warehouse.run("CREATE TABLE t AS SELECT 1 a");
    warehouse.crash(5, "INSERT OVERWRITE TABLE t SELECT 2");
    Path file = new Path("/newer/warehouse/t/000000_0");
    long time = hdfs.getFileStatus(file).getModificationTime();
    warehouse.write("t/000000_0", "3\n");
    hdfs.setTimes(file, time, time);
    warehouse.assertStops("SELECT * FROM t", "000000_0 has been changed or replaced", "t");
  }

  @Test
  public void theTrashCanBeKeptInsideAMount() throws IOException {
    TestWarehouse warehouse =
        mounted("inside", "warehouse").with("fs.viewfs.trash.force-inside-mount-point", true);
    warehouse.run("CREATE TABLE t (a int); INSERT INTO t VALUES (1); DROP TABLE t");
    assertEquals(
        Map.of(".Trash/" + USER + "/Current/warehouse/t/000000_0", "1"),
        warehouse.files(warehouse.location()));
  }

  /** Crashes ever later until the load has taken effect. */
  private static void crashLoad(TestWarehouse warehouse, String inbox) {
    String load = "LOAD DATA INPATH '" + warehouse.path(inbox) + "' OVERWRITE INTO TABLE t";
    Set<List<String>> seen = new HashSet<>();
    for (int step = 2; !seen.contains(List.of("2")); step++) {
      warehouse.crash(step, load);
      List<String> rows = warehouse.run("SELECT * FROM t");
      assertEquals(
          rows.equals(List.of("2")) ? Map.of() : Map.of("data", "2"), warehouse.files(inbox));
      assertEquals(List.of(), warehouse.journal());
      assertFalse(warehouse.files("t").toString().contains("staging"));
      seen.add(rows);
    }
    assertEquals(Set.of(List.of("1"), List.of("2")), seen);
  }

  /** Each of the folders is a mount, and the first is the warehouse. */
  private static TestWarehouse mounted(String table, String... folders) throws IOException {
    TestWarehouse warehouse = warehouse("viewfs://" + table + "/" + folders[0]);
    for (String folder : folders) {
      Path target = hdfs.makeQualified(new Path("/" + table + "/" + folder));
      hdfs.mkdirs(target);
      warehouse = warehouse.with("fs.viewfs.mounttable." + table + ".link./" + folder, target);
    }
    return warehouse;
  }

  private static TestWarehouse warehouse(String location) throws IOException {
    return new TestWarehouse(location, FOLDER.newFolder().toPath(), Settings.EMPTY);
  }

  private static void zone(String path) throws IOException {
    hdfs.mkdirs(new Path(path));
    hdfs.createEncryptionZone(new Path(path), "key");
  }

  private static String trash(String path) {
    return hdfs.getUri() + "/user/" + USER + "/.Trash/Current" + path;
  }
}
