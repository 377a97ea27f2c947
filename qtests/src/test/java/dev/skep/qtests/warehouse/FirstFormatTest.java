package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.commit.CommitSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileUtil;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Recovers a warehouse that the first release left in another folder, with eleven statements cut
 * short. The script beside the archive lists them. Old rows are 1, and new ones 2.
 */
public class FirstFormatTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path directory;
  private TestWarehouse warehouse;

  @Before
  public void unpack() throws IOException {
    File archive = new File("src/test/resources/journal-format-1/warehouse.tar.gz");
    FileUtil.unTar(archive, folder.getRoot());
    directory = folder.getRoot().toPath().resolve("warehouse");
    warehouse = TestWarehouse.local(directory);
  }

  @Test
  public void eachStatementIsUndoneOrFinishedThoughRecoveryCrashes() {
    for (int step = 1; step < 5; step++) {
      warehouse.with(CommitSettings.CRASH_AT_STEP.key(), step).run("SHOW DATABASES");
    }
    Map<String, String> rows =
        Map.of(
            "step2",
            "1",
            "step4",
            "1",
            "step5",
            "1",
            "step6",
            "2",
            "step7",
            "2",
            "renaming",
            "1",
            "new_name",
            "1",
            "dropping",
            "1",
            "created",
            "2");
    rows.forEach(
        (table, row) -> {
          assertEquals(table, List.of(row), warehouse.run("SELECT * FROM " + table));
          assertEquals(table, Map.of("000000_0", row), warehouse.files(table));
        });
    assertEquals(List.of("2\t1", "2\t2"), warehouse.run("SELECT * FROM part ORDER BY p"));
    assertEquals(rows.size() + 1, warehouse.run("SHOW TABLES").size());
    assertEquals("the tables and .skep", rows.size() + 2, directory.toFile().list().length);
    assertEquals(List.of(), warehouse.journal());
  }

  @Test
  public void newerFilesStay() throws IOException {
    for (String file : List.of("step4/part-0", "step5/000000_0", "step6/000000_0", "never/more")) {
      warehouse.write(file, "3\n");
    }
    warehouse.assertStops("SELECT * FROM step4", "part-0 has been written since", "step4");
    warehouse.assertStops("SELECT * FROM step5", "000000_0 has been changed", "step5");
    warehouse.assertStops("SELECT * FROM renaming", "never has been changed", "never");
    assertEquals(List.of("3"), warehouse.run("SELECT * FROM step6"));
  }

  @Test
  public void aFileThatIsOlderThanTheStatementIsNotItsOwnEither() throws IOException {
    warehouse.write("step5/000000_0", "3\n");
    Files.setLastModifiedTime(directory.resolve("step5/000000_0"), FileTime.fromMillis(0));
    warehouse.assertStops("SELECT * FROM step5", "000000_0 has been changed", "step5");
  }

  @Test
  public void laterChangesOfTheCatalogStay() throws IOException {
    Table part = warehouse.table("part");
    Partition first = warehouse.inCatalog(all -> all.partitions(part, values -> true).get(0));
    warehouse.edit(
        new CatalogChange.PutTable(warehouse.table("step6").withOwner("another")),
        new CatalogChange.DropTable(warehouse.table("step7").name()),
        new CatalogChange.PutPartitions(
            part.name(), List.of(first.withProperties(Map.of("k", "v")))));
    warehouse.delete("step7");
    warehouse.recreate(warehouse.table("dropped"));
    warehouse.write("dropped/000000_0", "3\n");
    warehouse.recreate(warehouse.table("step4"));

    assertEquals(List.of("2"), warehouse.run("SELECT * FROM step6"));
    assertEquals("another", warehouse.table("step6").owner());
    assertFalse(warehouse.run("SHOW TABLES").contains("step7"));
    assertEquals(List.of("p=1", "p=2"), warehouse.run("SHOW PARTITIONS part"));
    Partition kept = warehouse.inCatalog(all -> all.partitions(part, values -> true).get(0));
    assertEquals(Map.of("k", "v"), kept.properties());
    warehouse.assertStops("SELECT * FROM step4", "the table default.step4", "step4");
    assertEquals(List.of("3"), warehouse.run("SELECT * FROM dropped"));
  }

  @Test
  public void aTableThatAMetastoreHasChangedSinceIsNotDropped() {
    Map<String, String> changed = Map.of(Table.LAST_CHANGE, "9999999999");
    warehouse.edit(new CatalogChange.PutTable(warehouse.table("dropped").withProperties(changed)));
    warehouse.assertStops("SELECT * FROM dropped", "default.dropped has been changed", "dropped");
  }
}
