package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.Outcome;
import dev.skep.session.Output;
import dev.skep.session.ResultHeader;
import dev.skep.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Another engine works on a table between a crash and its recovery. */
public class LateRecoveryTest {
  private static final String OVERWRITE = "INSERT OVERWRITE TABLE t SELECT 2";
  private static final String SELECT = "SELECT * FROM t";

  /** Steps of {@link #OVERWRITE}, each named for what a crash before it leaves. */
  private static final int OLD_SET_ASIDE = 4;

  private static final int NEW_IN_PLACE = 5;
  private static final int COMMITTED = 6;
  private static final int CATALOG_EDITED = 7;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path directory;
  private TestWarehouse warehouse;

  @Before
  public void createTables() throws IOException {
    directory = folder.newFolder().toPath();
    warehouse = TestWarehouse.local(directory);
    warehouse.run(
        """
        CREATE TABLE t AS SELECT 1 AS a; CREATE TABLE other AS SELECT 7 AS a;
        CREATE TABLE part (a int) PARTITIONED BY (p int); INSERT INTO part VALUES (1, 1)""");
  }

  @Test
  public void aNewerFileOfTheSameSizeStaysAndOnlyItsTableIsHeldBack() throws IOException {
    warehouse.crash(NEW_IN_PLACE, OVERWRITE);
    warehouse.write("t/000000_0", "3\n");
    String advice = warehouse.assertStops(SELECT, "t/000000_0 has been changed or replaced", "t");
    warehouse.assertStops("INSERT INTO t VALUES (4)", "default.t", "t");
    assertEquals(
        List.of("7", "8"),
        warehouse.run("INSERT INTO other VALUES (8); SELECT * FROM other ORDER BY a"));

    for (String file : warehouse.journal()) {
      Path entry = warehouse.home().resolve("journal").resolve(file);
      assertTrue(advice, advice.contains(entry.toString().replaceFirst("\\.[a-z]+$", ".*")));
      Files.delete(entry);
    }
    assertEquals(List.of("3"), warehouse.run(SELECT));
    assertTrue(warehouse.files("t").containsValue("1"));
  }

  @Test
  public void onceTheNewerFileIsOutOfTheWayTheOldOneReturns() throws IOException {
    warehouse.crash(OLD_SET_ASIDE, OVERWRITE);
    warehouse.write("t/000000_0", "3\n");
    warehouse.assertStops(SELECT, "t/000000_0 has been written since", "t");
    warehouse.delete("t/000000_0");
    assertEquals(List.of("1"), warehouse.run(SELECT));
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void aFileRewrittenInPlaceWithItsTimeKeptIsNotOurs() throws IOException {
    warehouse.crash(NEW_IN_PLACE, OVERWRITE);
    Path file = directory.resolve("t/000000_0");
    FileTime time = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.writeString(file, "3\n"), time);
    warehouse.assertStops(SELECT, "changed or replaced", "t");
  }

  @Test
  public void oldFilesDoNotReturnAmongNewerOnes() throws IOException {
    warehouse.crash(NEW_IN_PLACE, OVERWRITE);
    warehouse.delete("t/000000_0");
    warehouse.write("t/part-00000", "3\n");
    warehouse.assertStops(SELECT, "t/part-00000 has been written since", "t");
  }

  @Test
  public void anAppendIsUndoneAroundNewerFiles() throws IOException {
    warehouse.crash(4, "INSERT INTO t SELECT 2");
    warehouse.write("t/part-00000", "3\n");
    assertEquals(List.of("1", "3"), warehouse.run(SELECT + " ORDER BY a"));
  }

  @Test
  public void aDirectoryThatWasReplacedWholeLeavesNothingToDo() throws IOException {
    warehouse.crash(NEW_IN_PLACE, OVERWRITE);
    warehouse.delete("t");
    warehouse.write("t/000000_0", "3\n");
    assertEquals(List.of("3"), warehouse.run(SELECT));
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void newFilesStayIfTheOldOnesAreGone() {
    warehouse.crash(NEW_IN_PLACE, OVERWRITE);
    warehouse.delete("t/" + warehouse.files("t").keySet().iterator().next().split("/", -1)[0]);
    warehouse.assertStops(SELECT, "is gone", "t");
  }

  @Test
  public void oldFilesDoNotReturnToATableCreatedAnew() {
    warehouse.crash(OLD_SET_ASIDE, OVERWRITE);
    warehouse.recreate(warehouse.table("t"));
    warehouse.assertStops(SELECT, "the table default.t has been created", "t");
  }

  @Test
  public void aCommittedOverwriteKeepsALaterFileAndAlteration() throws IOException {
    for (int step : List.of(COMMITTED, CATALOG_EDITED)) {
      warehouse.run("INSERT OVERWRITE TABLE t SELECT 1");
      warehouse.crash(step, OVERWRITE);
      Map<String, String> properties = Map.of("altered", "at " + step);
      warehouse.edit(new CatalogChange.PutTable(warehouse.table("t").withProperties(properties)));
      warehouse.write("t/000000_0", "3\n");
      assertEquals(List.of("3"), warehouse.run(SELECT));
      assertEquals(properties, warehouse.table("t").properties());
      assertEquals(Map.of("000000_0", "3"), warehouse.files("t"));
    }
  }

  @Test
  public void countsThatACommitMadeWrongLeaveAnAlteredTable() {
    warehouse.crash(COMMITTED, "INSERT OVERWRITE TABLE t VALUES (2), (3)");
    warehouse.edit(new CatalogChange.PutTable(warehouse.table("t").withOwner("another")));
    warehouse.run(SELECT);
    assertEquals("another", warehouse.table("t").owner());
    assertTrue(Estimates.in(warehouse.table("t").properties()).isEmpty());
  }

  @Test
  public void aCommittedOverwriteDoesNotBringADroppedTableBack() {
    warehouse.crash(COMMITTED, OVERWRITE);
    warehouse.edit(new CatalogChange.DropTable(warehouse.table("t").name()));
    assertEquals(List.of("other", "part"), warehouse.run("SHOW TABLES"));
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void aCommittedDropSparesATableCreatedAnew() {
    warehouse.crash(5, "DROP TABLE t");
    warehouse.recreate(warehouse.table("t"));
    warehouse.assertStops(SELECT, "the table default.t has been changed since", "t");
    assertEquals(List.of("other", "part", "t"), warehouse.run("SHOW TABLES"));
  }

  @Test
  public void aCommittedDropSparesATableThatHasBeenWrittenTo() throws IOException {
    warehouse.crash(5, "DROP TABLE t");
    warehouse.write("t/000000_0", "3\n");
    warehouse.assertStops(SELECT, "/t has been written since", "t");
  }

  @Test
  public void aDropThatReachedTheCatalogOnlyClearsUp() throws IOException {
    Table old = warehouse.table("t");
    warehouse.crash(6, "DROP TABLE t");
    warehouse.recreate(old);
    warehouse.write("t/000000_0", "3\n");
    assertEquals(List.of("3"), warehouse.run(SELECT));
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void aCommittedDropSparesNewAndAlteredPartitions() {
    Table part = warehouse.table("part");
    Partition first = warehouse.inCatalog(all -> all.partitions(part, values -> true).get(0));
    warehouse.crash(5, "DROP TABLE part");
    Partition second = new Partition(List.of("2"), first.storage(), Map.of());
    warehouse.edit(new CatalogChange.PutPartitions(part.name(), List.of(second)));
    warehouse.assertStops("SELECT * FROM part", "the partition [2] of the table", "part");
    warehouse.edit(
        new CatalogChange.DropPartitions(part.name(), List.of(second.values())),
        new CatalogChange.PutPartitions(
            part.name(), List.of(first.withProperties(Map.of("k", "v")))));
    warehouse.assertStops("SELECT * FROM part", "the partition [1] of the table", "part");
  }

  @Test
  public void aNewPartitionIsNotAddedToATableCreatedAnew() {
    warehouse.crash(6, "INSERT INTO part VALUES (2, 2)");
    warehouse.recreate(warehouse.table("part"));
    warehouse.assertStops("SELECT * FROM part", "the table default.part has been", "part");
  }

  @Test
  public void aNewPartitionIsAddedToATableThatWasOnlyAltered() {
    warehouse.crash(6, "INSERT INTO part VALUES (2, 2)");
    warehouse.edit(new CatalogChange.PutTable(warehouse.table("part").withOwner("another")));
    assertEquals(List.of("p=1", "p=2"), warehouse.run("SHOW PARTITIONS part"));
  }

  @Test
  public void aCreationGivesWayToAnotherTableOfThatName() {
    warehouse.crash(4, "CREATE TABLE made (b string)");
    Table theirs = warehouse.table("other");
    warehouse.edit(new CatalogChange.PutTable(theirs.withName(new TableName("default", "made"))));
    assertEquals(List.of("7"), warehouse.run("SELECT a FROM made"));
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void aRenamedDirectoryThatHasGainedFilesIsNotMovedBack() throws IOException {
    warehouse.crash(3, "ALTER TABLE t RENAME TO u");
    warehouse.write("u/theirs", "3\n");
    warehouse.assertStops(SELECT, "/u has been changed or replaced", "u");
  }

  @Test
  public void aRenameThatReachedTheCatalogInPartIsFinished() {
    Table part = warehouse.table("part");
    warehouse.crash(4, "ALTER TABLE part RENAME TO u");
    warehouse.edit(new CatalogChange.RenameTable(part.name(), new TableName("default", "u")));
    assertEquals(List.of("1\t1"), warehouse.run("SELECT * FROM u"));
  }

  @Test
  public void aLoadedFileDoesNotReturnOverANewDelivery() throws IOException {
    warehouse.write("inbox/data", "2\n");
    warehouse.crash(3, "LOAD DATA INPATH '" + warehouse.path("inbox") + "' INTO TABLE t");
    warehouse.write("inbox/data", "3\n");
    warehouse.assertStops(SELECT, "inbox/data has been written since", "inbox");
  }

  @Test
  public void theDirectoryOfADatabaseCreatedAnewStays() {
    warehouse.run("CREATE DATABASE d");
    Database database = warehouse.inCatalog(all -> all.database("d", null));
    warehouse.crash(4, "DROP DATABASE d");
    warehouse.edit(new CatalogChange.PutDatabase(database));
    assertEquals(List.of("d", "default"), warehouse.run("SHOW DATABASES"));
    assertTrue(Files.isDirectory(directory.resolve("d.db")));
  }

  @Test
  public void aMovedWarehouseRecoversItsOwnFiles() throws IOException {
    warehouse.crash(NEW_IN_PLACE, OVERWRITE);
    Path moved = Files.move(directory, directory.resolveSibling("moved"));
    assertEquals(List.of("1"), TestWarehouse.local(moved).run(SELECT));
    assertFalse(Files.exists(directory));
  }

  @Test
  public void aLargeRecoveryIsLeftToAStatementOnItsTable() {
    warehouse.crash(
        200,
        "SET hive.exec.max.dynamic.partitions.pernode=1000; INSERT INTO part"
            + " SELECT pos, pos + 2 FROM (SELECT posexplode(split(space(110), ' '))) s");
    List<String> said = saidBy("SELECT * FROM other WHERE a < 0");
    assertEquals(said.toString(), 1, said.size());
    assertTrue(said.get(0), said.get(0).contains("default.part is yet to be recovered"));
    assertEquals(List.of("1"), warehouse.run("SELECT count(*) FROM part"));
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void recoverySaysWhatItDoes() {
    warehouse.crash(NEW_IN_PLACE, OVERWRITE);
    List<String> said = saidBy(SELECT);
    assertEquals("Recovering an interrupted statement on default.t.", said.get(0));
    assertTrue(said.get(1), said.get(1).endsWith("its changes to default.t were undone"));
    assertEquals(List.of(), saidBy(SELECT));
  }

  @Test
  public void aDamagedOrNewerEntryHoldsBackOnlyTheTablesThatItNames() throws IOException {
    warehouse.crash(NEW_IN_PLACE, OVERWRITE);
    String name = warehouse.journal().stream().filter(f -> f.endsWith("moving")).findAny().get();
    Path entry = warehouse.home().resolve("journal").resolve(name);
    byte[] whole = Files.readAllBytes(entry);
    byte[] newer = whole.clone();
    newer[3] = 99;
    Map.of(
            "version 99, which only a newer Skep",
            newer,
            "ends early",
            Arrays.copyOf(whole, whole.length - 9))
        .forEach(
            (reason, bytes) -> {
              warehouse.volume("t").writeDurably("file:" + entry, bytes);
              String refusal =
                  assertThrows(SkepException.class, () -> warehouse.run(SELECT)).detail();
              assertTrue(refusal, refusal.contains(reason));
              assertEquals(List.of("7"), warehouse.run("SELECT * FROM other"));
            });
  }

  /** The notes and warnings of a script. */
  private List<String> saidBy(String script) {
    List<String> said = new ArrayList<>();
    try (Session session = Session.open(warehouse.settings())) {
      session.execute(
          script,
          new Output() {
            @Override
            public BatchSink rows(ResultHeader header) {
              return Printed.into(new ArrayList<>());
            }

            @Override
            public void note(String message) {
              said.add(message);
            }

            @Override
            public void finished(Outcome outcome) {
              outcome.warnings().forEach(warning -> said.add(warning.toString()));
            }
          });
    }
    return said;
  }
}
