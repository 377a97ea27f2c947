package dev.skep.qtests.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.Main;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.embedded.SqliteCatalog;
import dev.skep.session.Session;
import dev.skep.tables.commit.CommitSettings;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A warehouse on any file system, for scripts and for what another engine does behind their back.
 *
 * @param home the folder of its catalog and journal
 */
record TestWarehouse(String location, Path home, Settings given) {
  static TestWarehouse local(Path directory) {
    return new TestWarehouse("file:" + directory, directory.resolve(".skep"), Settings.EMPTY);
  }

  TestWarehouse with(String key, Object value) {
    return new TestWarehouse(location, home, given.with(key, value.toString()));
  }

  Settings settings() {
    return given
        .with(WarehouseSettings.DIRECTORY.key(), location)
        .with(WarehouseSettings.CATALOG_DIRECTORY.key(), home.toString());
  }

  /** Runs a script in a session of its own. */
  List<String> run(String script) {
    try (Session session = Session.open(settings())) {
      return Printed.by(session, script);
    }
  }

  /** The command line on this warehouse, in a JVM of its own. */
  ProcessBuilder process(List<String> arguments, Path userHome, String... javaOptions) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(javaOptions));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Duser.home=" + userHome));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of("--hiveconf", WarehouseSettings.DIRECTORY.key() + "=" + location));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().remove("HADOOP_CONF_DIR");
    return builder;
  }

  /** Leaves the statement as a process that died before that step of its commit would. */
  @SuppressWarnings("MissingFail") // A late crash does not fail the statement.
  void crash(int step, String statement) {
    try {
      run("SET " + CommitSettings.CRASH_AT_STEP.key() + "=" + step + ";" + statement);
    } catch (SkepException e) {
      assertEquals(e.detail(), ErrorCode.COMMIT_FAILED, e.code());
    }
    assertFalse(journal().isEmpty());
  }

  /** Expects recovery to refuse for a reason, and to change no file of a table. */
  String assertStops(String script, String reason, String table) {
    Map<String, String> before = files(table);
    SkepException stop = assertThrows(SkepException.class, () -> run(script));
    assertEquals(stop.detail(), ErrorCode.RECOVERY_STOPPED, stop.code());
    assertTrue(stop.detail(), stop.detail().contains(reason));
    assertEquals(before, files(table));
    return stop.detail();
  }

  List<String> journal() {
    return List.of(home.resolve("journal").toFile().list());
  }

  /** A path in the warehouse, unless it has a scheme. */
  String path(String name) {
    return Locations.root(name).isEmpty() ? Locations.child(location, name) : name;
  }

  Volume volume(String name) {
    return Volume.of(path(name), given);
  }

  /** Puts a new file in the place of whatever is there. */
  void write(String name, String text) throws IOException {
    delete(name);
    try (OutputStream out = volume(name).create(path(name))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  void delete(String name) {
    volume(name).delete(path(name));
  }

  /** The text of all files below a directory, hidden or not, by their relative paths. */
  Map<String, String> files(String directory) {
    Map<String, String> files = new TreeMap<>();
    Volume volume = volume(directory);
    for (FileEntry entry : volume.list(path(directory))) {
      if (entry.directory()) {
        files(entry.path()).forEach((name, text) -> files.put(entry.name() + "/" + name, text));
      } else {
        files.put(entry.name(), new String(volume.readAll(entry.path()), UTF_8).strip());
      }
    }
    return files;
  }

  /** Uses the catalog without locks or recovery, as Hive uses a Metastore. */
  <T> T inCatalog(Function<Catalog, T> action) {
    try (Catalog catalog = SqliteCatalog.at(home.resolve("catalog.db"), location)) {
      return action.apply(catalog);
    }
  }

  Table table(String name) {
    return inCatalog(catalog -> catalog.table(new TableName("default", name), null));
  }

  void edit(CatalogChange... changes) {
    inCatalog(
        catalog -> {
          catalog.apply(List.of(changes));
          return "";
        });
  }

  /** Drops a table from the catalog and creates the same again, a minute younger than now. */
  void recreate(Table old) {
    edit(
        new CatalogChange.DropTable(old.name()),
        new CatalogChange.PutTable(
            new Table(
                old.name(),
                old.kind(),
                old.storage(),
                old.partitionColumns(),
                Map.of(),
                null,
                List.of(),
                false,
                old.owner(),
                Instant.now().plusSeconds(60))));
  }
}
