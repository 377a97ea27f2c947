package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The trash of the local disk, which lies in the user's home. */
public class TrashTest {
  private static final String SETUP =
      """
      DROP TABLE IF EXISTS t PURGE; DROP TABLE IF EXISTS part PURGE;
      CREATE TABLE t AS SELECT 1 AS a;
      CREATE TABLE part (a int) PARTITIONED BY (p int); INSERT INTO part VALUES (1, 1), (2, 2);""";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final String realHome = System.getProperty("user.home");
  private Path home;
  private TestWarehouse warehouse;
  private String trash;
  private String load;

  @Before
  public void moveHome() throws IOException {
    home = folder.newFolder().toPath();
    System.setProperty("user.home", home.toString());
    Path directory = folder.newFolder().toPath();
    warehouse = TestWarehouse.local(directory).with("fs.trash.interval", 60);
    trash = "file:" + home + "/.Trash/Current" + directory;
    Path file = Files.writeString(folder.newFile().toPath(), "9\n");
    load = "LOAD DATA LOCAL INPATH '" + file + "' OVERWRITE INTO TABLE t";
  }

  @After
  public void restoreHome() {
    System.setProperty("user.home", realHome);
  }

  @Test
  public void whatIsDroppedOrReplacedLiesUnderItsFormerPath() throws IOException {
    for (String statement :
        List.of("DROP TABLE t", "TRUNCATE TABLE t", "INSERT OVERWRITE TABLE t SELECT 2", load)) {
      assertTrashed(Map.of("t/000000_0", "1"), statement);
    }
    assertTrashed(Map.of("part/p=2/000000_0", "2"), "ALTER TABLE part DROP PARTITION (p = 2)");
    assertTrashed(Map.of("part/p=1/000000_0", "1"), "INSERT OVERWRITE TABLE part VALUES (3, 1)");
    assertTrashed(
        Map.of("d.db/u/000000_0", "4"),
        "CREATE DATABASE d; CREATE TABLE d.u AS SELECT 4 a; DROP DATABASE d CASCADE");
    assertEquals(
        PosixFilePermissions.fromString("rwx------"),
        Files.getPosixFilePermissions(home.resolve(".Trash")));
  }

  @Test
  public void purgeAndItsPropertiesSkipIt() {
    assertTrashed(Map.of(), "DROP TABLE t PURGE; ALTER TABLE part DROP PARTITION (p = 2) PURGE");
    assertTrashed(Map.of(), "SET fs.trash.interval=0; DROP TABLE t");
    assertTrashed(Map.of(), "INSERT OVERWRITE DIRECTORY '" + warehouse.path("t") + "' SELECT 2");
    for (String property : List.of("'auto.purge' = 'TRUE'", "'skip.trash' = 'true'")) {
      assertTrashed(
          Map.of(),
          """
          ALTER TABLE t SET TBLPROPERTIES (%1$s); ALTER TABLE part SET TBLPROPERTIES (%1$s);
          INSERT OVERWRITE TABLE t SELECT 2; %2$s; TRUNCATE TABLE t;
          ALTER TABLE part DROP PARTITION (p = 2); DROP TABLE part"""
              .formatted(property, load));
    }
  }

  @Test
  public void anExternalTablesFilesGoThereOnlyIfItOwnsThem() {
    String external = "ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL' = 'TRUE'%s); DROP TABLE t";
    assertTrashed(Map.of("t/000000_0", "1"), external.formatted(", 'external.table.purge'='true'"));
    assertTrashed(Map.of(), external.formatted("") + " PURGE");
    assertEquals(Map.of("000000_0", "1"), warehouse.files("t"));
  }

  @Test
  public void aNameThatIsTakenGetsTheTime() throws IOException {
    warehouse.write(trash + "/part", "a file");
    warehouse.run(SETUP + "INSERT OVERWRITE TABLE t SELECT 2; TRUNCATE TABLE t");
    warehouse.run("ALTER TABLE part DROP PARTITION (p = 2)");
    assertEquals(
        "{part=a file, partTIME/p=2/000000_0=2, t/000000_0=1, t/000000_0TIME=2}",
        warehouse.files(trash).toString().replaceAll("[0-9]{13}(?![0-9])", "TIME"));
  }

  @Test
  public void afterACrashTheOldFileIsInTheTableOrTheTrashWhoeverRecovers() {
    for (int step = 3; step <= 9; step++) {
      warehouse.delete(trash);
      warehouse.run(SETUP);
      warehouse.crash(step, "INSERT OVERWRITE TABLE t SELECT 2");
      List<String> rows = warehouse.with("fs.trash.interval", 0).run("SELECT * FROM t");
      assertEquals(List.of(step <= 5 ? "1" : "2"), rows);
      assertEquals(step <= 5 ? Map.of() : Map.of("t/000000_0", "1"), warehouse.files(trash));
      assertEquals(List.of(), warehouse.journal());
    }
  }

  @Test
  public void aTrashThatCannotBeWrittenDoesNotFailTheStatement() throws IOException {
    Files.createSymbolicLink(home.resolve(".Trash"), home.resolve("nowhere"));
    warehouse.run(SETUP + "DROP TABLE t");
    assertTrue(warehouse.files("t").isEmpty());
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void filesAreCopiedToAndFromAnotherDevice() throws IOException {
    Path memory = Path.of("/dev/shm");
    assumeTrue(
        Files.isWritable(memory) && !Files.getFileStore(memory).equals(Files.getFileStore(home)));
    Path directory = Files.createTempDirectory(memory, "skep");
    TestWarehouse far = TestWarehouse.local(directory).with("fs.trash.interval", 60);
    try {
      warehouse.write("inbox/data", "2\n");
      far.run(SETUP + "LOAD DATA INPATH '" + warehouse.path("inbox") + "' INTO TABLE t");
      far.run("DROP TABLE t");
      assertEquals(Map.of(), warehouse.files("inbox"));
      assertEquals(
          Map.of("t/000000_0", "1", "t/data", "2"),
          far.files("file:" + home + "/.Trash/Current" + directory));
    } finally {
      far.delete(far.location());
    }
  }

  private void assertTrashed(Map<String, String> files, String statements) {
    warehouse.delete(trash);
    warehouse.run(SETUP + statements);
    assertEquals(statements, files, warehouse.files(trash));
  }
}
