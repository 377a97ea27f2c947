package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.ProxyUser;
import dev.skep.session.Engine;
import dev.skep.session.Identity;
import dev.skep.session.Session;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Sessions of several users on one engine's threads, and an HDFS that checks their permissions. */
public class DoAsTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final Engine ENGINE = new Engine(2, MemoryBudget.ofHeap());

  private static MiniDFSCluster cluster;
  private static FileSystem hdfs;
  private static Settings settings;

  @BeforeClass
  public static void start() throws IOException {
    Configuration configuration = new Configuration();
    String rules = "hadoop.proxyuser." + System.getProperty("user.name");
    configuration.set(rules + ".users", "ann,bob");
    configuration.set(rules + ".hosts", "*");
    cluster = new MiniDFSCluster.Builder(configuration, FOLDER.newFolder()).build();
    hdfs = cluster.getFileSystem();
    FileSystem.mkdirs(hdfs, new Path("/warehouse"), new FsPermission((short) 01777));
    settings =
        new TestWarehouse(hdfs.getUri() + "/warehouse", FOLDER.newFolder().toPath(), Settings.EMPTY)
            .with("dfs.replication", 1)
            .with("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 10)
            .with("dfs.client.block.write.locateFollowingBlock.retries", 12)
            .settings();
  }

  @AfterClass
  public static void stop() {
    ENGINE.close();
    cluster.close();
  }

  @Test
  public void whateverThreadWritesAFileItBelongsToTheSessionsUser() throws IOException {
    for (String user : List.of("ann", "bob")) {
      try (Session session = open(user)) {
        String script =
            """
            CREATE DATABASE USER; USE USER; CREATE TEMPORARY TABLE seed AS SELECT 1 AS a;
            CREATE TABLE plain (a int) PARTITIONED BY (p int);
            INSERT INTO plain SELECT a, a FROM seed UNION ALL SELECT a + 1, a FROM seed;
            CREATE TRANSACTIONAL TABLE acid STORED AS ORC AS SELECT a FROM plain;
            DELETE FROM acid WHERE a = 1; ALTER TABLE acid COMPACT 'major';
            CREATE TABLE ice STORED BY ICEBERG AS SELECT a FROM acid;
            INSERT INTO ice VALUES (3); ALTER TABLE ice COMPACT 'major';
            SELECT current_user(), sum(a) FROM ice""";
        assertEquals(List.of(user + "\t5"), Printed.by(session, script.replace("USER", user)));
        assertEquals(Set.of(user), owners(new Path("/warehouse/" + user + ".db")));
      }
      assertEquals(0, hdfs.listStatus(new Path("/warehouse/.skep-temporary-" + user)).length);
    }
  }

  @Test
  public void aUserMayDoOnlyWhatHdfsAllows() throws IOException {
    try (Session ann = open("ann");
        Session bob = open("bob")) {
      Printed.by(ann, "CREATE TABLE salaries AS SELECT 1 AS a");
      assertEquals(List.of("1"), Printed.by(bob, "SELECT * FROM salaries"));
      assertDenied("Permission denied: user=bob", bob, "INSERT OVERWRITE TABLE salaries SELECT 2");
      assertDenied("user=bob", bob, "TRUNCATE TABLE salaries");
      assertDenied("user=bob", bob, "DROP TABLE salaries");
      for (FileStatus file : hdfs.listStatus(new Path("/warehouse/salaries"))) {
        hdfs.setPermission(file.getPath(), new FsPermission("600"));
      }
      assertEquals(List.of("1"), Printed.by(ann, "SELECT * FROM salaries"));
      assertDenied("Permission denied: user=bob", bob, "SELECT * FROM salaries");
    }
  }

  @Test
  public void aTablesFoldersDoNotInheritTheWarehousesOpenMode() {
    try (Session ann = open("ann");
        Session bob = open("bob")) {
      Printed.by(ann, "CREATE TABLE floe STORED BY ICEBERG AS SELECT 1 AS a");
      assertDenied("user=bob", bob, "INSERT INTO floe VALUES (2)");
      assertEquals(List.of("1"), Printed.by(bob, "SELECT * FROM floe"));
    }
  }

  @Test
  public void hdfsDecidesForWhomTheServerMayAct() {
    try (Session cy = open("cy")) {
      assertDenied("is not allowed to impersonate cy", cy, "CREATE TABLE t AS SELECT 1 AS a");
    }
  }

  private static Session open(String user) {
    return ENGINE.openSession(
        new Identity(user, ProxyUser.named(user, settings)),
        settings,
        Permissions.grantedBy(settings));
  }

  private static void assertDenied(String reason, Session session, String script) {
    String message = assertThrows(SkepException.class, () -> Printed.by(session, script)).detail();
    assertTrue(message, message.contains(reason));
  }

  private static Set<String> owners(Path directory) throws IOException {
    Set<String> owners = new TreeSet<>();
    for (FileStatus entry : hdfs.listStatus(directory)) {
      owners.add(entry.getOwner());
      if (entry.isDirectory()) {
        owners.addAll(owners(entry.getPath()));
      }
    }
    return owners;
  }
}
