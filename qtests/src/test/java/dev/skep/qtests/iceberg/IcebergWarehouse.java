package dev.skep.qtests.iceberg;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.FileReading;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Volume;
import dev.skep.qtests.Mode;
import dev.skep.qtests.warehouse.Printed;
import dev.skep.semantic.analyzer.TableVersion;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.session.Session;
import dev.skep.tables.warehouse.TableLayouts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.hadoop.HadoopTables;
import org.junit.rules.TemporaryFolder;

/** A session of Skep, and Iceberg's own library beside it on the same tables. */
public final class IcebergWarehouse extends TemporaryFolder {
  static final String BY_LOCATION = "'iceberg.catalog'='location_based_table'";

  private final HadoopTables tables = new HadoopTables(hadoop());
  private Session session;

  static Configuration hadoop() {
    Configuration hadoop = new Configuration(false);
    hadoop.set("fs.file.impl", QuickFileSystem.class.getName());
    hadoop.setBoolean("fs.file.impl.disable.cache", true);
    return hadoop;
  }

  @Override
  protected void before() throws Throwable {
    super.before();
    session = asSkep(() -> Session.open(settings()));
  }

  @Override
  protected void after() {
    session.close();
    super.after();
  }

  Settings settings() {
    return Mode.DEFAULT.settings(getRoot().toPath());
  }

  /** Where a table of the default database lies. */
  Path folder(String table) {
    return getRoot().toPath().resolve("warehouse").resolve(table);
  }

  /** The data and delete files that lie in a table's folder, whether it lists them or not. */
  Set<String> dataFileNames(LibraryTable table) {
    String data = "file:" + folder(table.name()).resolve("data");
    return Volume.of(data, settings()).dataFiles(data).stream()
        .map(FileEntry::name)
        .collect(Collectors.toSet());
  }

  /** Makes the table "numbers", whose column n counts up from 0, in tasks of 100 kB each. */
  void createNumbers(int count) {
    run(
        "CREATE TABLE numbers AS SELECT pos AS n FROM (SELECT posexplode(split(space(%d), ' '))) s"
            .formatted(count - 1));
    run("SET skep.task.bytes=100k");
  }

  /** The rows of a script, with tabs between the values and as Java prints them. */
  List<String> run(String script) {
    return run(session, script);
  }

  /** The same in a session of its own, as another process would. */
  List<String> runApart(String script) {
    try (Session own = asSkep(() -> Session.open(settings()))) {
      return run(own, script);
    }
  }

  List<String> sorted(String query) {
    return run(query).stream().sorted().toList();
  }

  void assertFails(String script, String reason) {
    String detail = assertThrows(SkepException.class, () -> run(script)).detail();
    assertTrue(detail, detail.contains(reason));
  }

  /** Skep and the library read the same rows. */
  void assertSameRows(LibraryTable table) {
    assertEquals(table.rows(), sorted("SELECT * FROM " + table.name()));
  }

  /** Makes a table with the library, and tells Skep where it is. */
  LibraryTable create(
      String name, Schema schema, PartitionSpec spec, Map<String, String> properties) {
    tables.create(schema, spec, properties, "file:" + folder(name));
    run("CREATE EXTERNAL TABLE " + name + " STORED BY ICEBERG TBLPROPERTIES (" + BY_LOCATION + ")");
    return load(name);
  }

  /** One that Skep's catalog keeps can only be read, as it is now; one by location also changed. */
  LibraryTable load(String name) {
    var record = asSkep(() -> session.catalog().table(new TableName("default", name), null));
    String location = record.properties().get("metadata_location");
    return new LibraryTable(
        name, tables.load(location != null ? location : record.storage().location()));
  }

  /** What a scan of db.name.part hands to its tasks. */
  List<FileReading> readings(String name, String part) {
    return asSkep(
        () -> {
          TableLayouts layouts = new TableLayouts(session.catalog(), settings());
          var whole = session.catalog().table(new TableName("default", name), null);
          var table = layouts.version(whole, new TableVersion.Suffix(part));
          return layouts.of(table).files(new TableHandle(table, Map.of(), null)).stream()
              .flatMap(group -> group.files().stream())
              .map(TableFile::reading)
              .toList();
        });
  }

  private static List<String> run(Session session, String script) {
    return asSkep(
        () -> {
          List<String> rows = new ArrayList<>();
          session.execute(script, header -> Printed.into(rows));
          return rows;
        });
  }

  /** Iceberg finds its classes through the thread's loader, and Skep must get its own. */
  private static <T> T asSkep(Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader library = thread.getContextClassLoader();
    thread.setContextClassLoader(Session.class.getClassLoader());
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(library);
    }
  }

  /** Keeps no checksums, and starts no chmod for each file. */
  public static final class QuickFileSystem extends RawLocalFileSystem {
    @Override
    public String getScheme() {
      return "file";
    }

    @Override
    public void setPermission(
        org.apache.hadoop.fs.Path path, org.apache.hadoop.fs.permission.FsPermission permission) {}
  }
}
