package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.Session;
import dev.skep.tables.commit.CommitSettings;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.warehouse.Warehouse;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Breaks each step of each kind of commit, and expects the state before or after the statement. */
public class CrashTest {
  private static final String SETUP =
      """
      DROP DATABASE IF EXISTS d CASCADE; CREATE DATABASE d; USE d;
      CREATE TABLE flat (a int);
      CREATE TABLE part (a int) PARTITIONED BY (p int);
      LOAD DATA LOCAL INPATH '${hiveconf:old}' INTO TABLE flat;
      LOAD DATA LOCAL INPATH '${hiveconf:old}' INTO TABLE part PARTITION (p = 1)""";

  private static final List<String> STATEMENTS =
      List.of(
          """
          FROM (SELECT explode(array(1, 2)) AS a) s
          INSERT OVERWRITE TABLE part PARTITION (p) SELECT a, a
          INSERT INTO flat SELECT a""",
          "ALTER TABLE part RENAME TO renamed",
          "DROP TABLE part",
          "CREATE TABLE made PARTITIONED BY (p) AS SELECT * FROM part",
          "LOAD DATA LOCAL INPATH '${hiveconf:new}' OVERWRITE INTO TABLE flat",
          "ALTER TABLE part PARTITION (p = 1) RENAME TO PARTITION (p = 3)",
          "TRUNCATE TABLE part",
          """
          MERGE INTO part USING (SELECT explode(array(10, 11)) AS a) s ON part.a = s.a
          WHEN MATCHED THEN UPDATE SET a = 12 WHEN NOT MATCHED THEN INSERT VALUES (s.a, 1)""",
          "DELETE FROM flat");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void onTheLocalDisk() throws IOException {
    Settings settings = settings("file:" + folder.newFolder());
    for (String statement : STATEMENTS) {
      int steps =
          breakEachStep(statement, CommitSettings.CRASH_AT_STEP, Integer.MAX_VALUE, settings);
      breakEachStep(statement, CommitSettings.FAIL_AT_STEP, steps, settings);
    }
  }

  @Test
  public void onHdfs() throws IOException {
    try (MiniDFSCluster cluster =
        new MiniDFSCluster.Builder(new Configuration(), folder.newFolder()).build()) {
      Settings settings = settings(cluster.getURI() + "/warehouse");
      for (String statement : STATEMENTS.subList(0, 5)) {
        breakEachStep(statement, CommitSettings.CRASH_AT_STEP, Integer.MAX_VALUE, settings);
      }
    }
  }

  @Test
  public void inAnObjectStore() throws IOException {
    Settings settings =
        CopyingFileSystem.in(settings(CopyingFileSystem.location(folder.newFolder())));
    for (String statement : STATEMENTS.subList(0, 5)) {
      breakEachStep(statement, CommitSettings.CRASH_AT_STEP, Integer.MAX_VALUE, settings);
    }
  }

  /** Returns the number of steps, which a crash shows by leaving nothing in the journal. */
  private int breakEachStep(String statement, Setting<Long> fault, int steps, Settings settings) {
    boolean crashes = fault == CommitSettings.CRASH_AT_STEP;
    run(SETUP + ";" + statement, settings);
    List<String> after = state(settings);
    run(SETUP, settings);
    List<String> before = state(settings);
    assertNotEquals(before, after);
    Set<List<String>> seen = new HashSet<>();
    for (int step = 1; step <= steps; step++) {
      boolean succeeded =
          succeeds("USE d; SET " + fault.key() + "=" + step + ";" + statement, settings);
      if (crashes && succeeded && journal(settings).isEmpty()) {
        steps = step - 1;
      }
      if (crashes && !settings.get(WarehouseSettings.DIRECTORY).startsWith("hdfs:")) {
        crashRecovery(settings);
      }
      List<String> found = state(settings);
      String where = fault.key() + "=" + step + " in " + statement;
      boolean undecided = crashes && !succeeded;
      assertEquals(
          where, succeeded || (undecided && !found.equals(before)) ? after : before, found);
      assertEquals(where, List.of(), journal(settings));
      seen.add(found);
      if (!found.equals(before)) {
        run(SETUP, settings);
      }
    }
    assertTrue(statement, seen.containsAll(List.of(before, after)));
    return steps;
  }

  /** Each attempt dies a step later than the one before, until one gets through. */
  private static void crashRecovery(Settings settings) {
    for (int step = 1; step < 20 && !journal(settings).isEmpty(); step++) {
      try (Warehouse warehouse = Warehouse.open(settings)) {
        recover(warehouse, settings.with(CommitSettings.CRASH_AT_STEP.key(), "" + step));
      }
    }
  }

  private static void recover(Warehouse warehouse, Settings settings) {
    warehouse.prepareFor(
        new RecoveryContext(settings, () -> false, note -> {}, new Warnings(false)));
  }

  /**
   * The catalog's entries, then every path below the database with its contents, once recovered.
   */
  private static List<String> state(Settings settings) {
    List<String> state = new ArrayList<>();
    try (Warehouse warehouse = Warehouse.open(settings)) {
      recover(warehouse, settings);
      Catalog catalog = warehouse.catalog();
      for (String name : catalog.tableNames("d")) {
        Table table = catalog.table(new TableName("d", name), null);
        state.add(name + " " + table.storage().location() + " " + Estimates.in(table.properties()));
        catalog.partitions(table, values -> true).forEach(each -> state.add(name + " " + each));
      }
      String location = catalog.database("d", null).location();
      addFiles(Volume.of(location, settings), location, state);
    }
    // In an object store, new files have random names.
    state.replaceAll(line -> line.replaceAll("_\\d{6}_copy_\\d{6}", "_0"));
    Collections.sort(state);
    return state;
  }

  private static void addFiles(Volume volume, String directory, List<String> state) {
    for (FileEntry entry : volume.list(directory)) {
      if (entry.directory()) {
        state.add(entry.path());
        addFiles(volume, entry.path(), state);
      } else {
        state.add(
            entry.path() + " " + new String(volume.readAll(entry.path()), StandardCharsets.UTF_8));
      }
    }
  }

  private static List<String> journal(Settings settings) {
    return List.of(
        Path.of(settings.get(WarehouseSettings.CATALOG_DIRECTORY), "journal").toFile().list());
  }

  private static boolean succeeds(String script, Settings settings) {
    try {
      run(script, settings);
      return true;
    } catch (SkepException e) {
      assertEquals(e.detail(), ErrorCode.COMMIT_FAILED, e.code());
      return false;
    }
  }

  private static void run(String script, Settings settings) {
    try (Session session = Session.open(settings)) {
      Printed.by(session, script);
    }
  }

  private Settings settings(String warehouse) throws IOException {
    return Settings.EMPTY
        .with(WarehouseSettings.DIRECTORY.key(), warehouse)
        .with(WarehouseSettings.CATALOG_DIRECTORY.key(), folder.newFolder().toString())
        .with(
            "old",
            Files.writeString(folder.newFolder().toPath().resolve("data"), "10\n").toString())
        .with(
            "new",
            Files.writeString(folder.newFolder().toPath().resolve("data"), "20\n").toString());
  }
}
