package dev.skep.hive.metastore;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.CatalogChange.DropDatabase;
import dev.skep.semantic.catalog.CatalogChange.DropFunction;
import dev.skep.semantic.catalog.CatalogChange.DropPartitions;
import dev.skep.semantic.catalog.CatalogChange.DropTable;
import dev.skep.semantic.catalog.CatalogChange.PutDatabase;
import dev.skep.semantic.catalog.CatalogChange.PutFunction;
import dev.skep.semantic.catalog.CatalogChange.PutPartitions;
import dev.skep.semantic.catalog.CatalogChange.PutTable;
import dev.skep.semantic.catalog.CatalogChange.RenameTable;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.View;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class MetastoreCatalogTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final StorageFormat TEXT =
      new StorageFormat(
          "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
          "org.apache.hadoop.mapred.TextInputFormat",
          "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
          Map.of("field.delim", "|"));
  private static final List<TableColumn> COLUMNS =
      List.of(
          new TableColumn("id", PrimitiveType.INT, "the key"),
          new TableColumn("price", new DecimalType(20, 2), null),
          new TableColumn(
              "items",
              new ArrayType(new StructType(List.of(new Field("from", PrimitiveType.DATE)))),
              null));

  private static MetastoreServer server;
  private static Settings settings;
  private static Catalog catalog;

  @BeforeClass
  public static void start() throws IOException, InterruptedException {
    server = new MetastoreServer(FOLDER.getRoot().toPath(), Map.of());
    settings = server.clientSettings();
    catalog = new MetastoreCatalog(settings.with("hive.metastore.batch.retrieve.max", "2"));
  }

  @AfterClass
  public static void disconnect() {
    catalog.close();
    server.close();
  }

  @Test
  public void databasesAndFunctionsComeAndGo() {
    Database database = new Database("shop", "sales", place("shop.db"), "etl", Map.of("a", "b"));
    StoredFunction function =
        new StoredFunction(
            "shop", "f", "x.F", List.of(new StoredFunction.Resource("JAR", "hdfs:/f.jar")));
    applyTwice(new PutDatabase(database), new PutFunction(function));
    assertEquals(List.of("default", "shop"), catalog.databaseNames());
    assertEquals(Optional.of(database), catalog.findDatabase("shop"));
    assertEquals(List.of("f"), catalog.functionNames("shop"));
    assertEquals(Optional.of(function), catalog.findFunction("shop", "f"));
    applyTwice(new DropFunction("shop", "f"), new DropDatabase("shop"));
    assertEquals(Optional.empty(), catalog.findDatabase("shop"));
    assertEquals(List.of(), catalog.tableNames("shop"));
    assertEquals(List.of(), catalog.functionNames("shop"));
  }

  @Test
  public void aTableKeepsItsStorageAndConstraints() {
    assumeTrue(MetastoreServer.VERSION >= 3);
    Table plain = table("kept");
    List<String> key = List.of("price", "id");
    Table table =
        plain
            .withStorage(
                plain
                    .storage()
                    .withBucketing(
                        new Bucketing(4, key, List.of(new Bucketing.Order("id", false)))))
            .withConstraints(
                List.of(
                    new Constraint(
                        "a", Constraint.Kind.CHECK, List.of("id"), true, false, "id > 0", null),
                    new Constraint(
                        "b", Constraint.Kind.DEFAULT, List.of("id"), true, false, "7", null),
                    new Constraint(
                        "c", Constraint.Kind.NOT_NULL, List.of("id"), true, true, null, null),
                    new Constraint(
                        "d", Constraint.Kind.PRIMARY_KEY, key, false, true, null, null)));
    Table child =
        table("child")
            .withConstraints(
                List.of(
                    new Constraint(
                        "e",
                        Constraint.Kind.FOREIGN_KEY,
                        key,
                        false,
                        false,
                        null,
                        new Constraint.Parent(table.name(), key)),
                    new Constraint("f", Constraint.Kind.UNIQUE, key, false, false, null, null)));
    applyTwice(new PutTable(table), new PutTable(child));
    assertEquals(table.storage(), stored(table).storage());
    assertEquals(table.partitionColumns(), stored(table).partitionColumns());
    assertEquals(table.constraints(), stored(table).constraints());
    assertEquals(child.constraints(), stored(child).constraints());
    assertTrue(stored(table).ownsFiles());
    applyTwice(new PutTable(stored(child).withConstraints(List.of())));
    assertEquals(List.of(), stored(child).constraints());
  }

  @Test
  public void partitionsGoInBatchesAndKeepOddValues() {
    Table table = table("parted");
    List<List<String>> values =
        Stream.of("2026/01", Partition.NULL_VALUE, "a=b:c", "x%y", "é").map(List::of).toList();
    List<Partition> partitions =
        values.stream().map(each -> PartitionNames.newPartition(table, each)).toList();
    applyTwice(new PutTable(table), new PutPartitions(table.name(), partitions));
    assertEquals(values, catalog.partitionValues(table));
    assertEquals(
        List.of(partitions.get(3).storage(), partitions.get(0).storage()),
        catalog
            .findPartitions(table, List.of(values.get(3), List.of("absent"), values.get(0)))
            .stream()
            .map(Partition::storage)
            .toList());
    applyTwice(new DropPartitions(table.name(), values.subList(0, 3)));
    assertEquals(values.subList(3, 5), catalog.partitionValues(table));
  }

  @Test
  public void renamingAndDroppingLeaveTheFilesToTheCommit() throws IOException {
    Table table = table("before");
    Partition partition = PartitionNames.newPartition(table, List.of("1"));
    applyTwice(new PutTable(table), new PutPartitions(table.name(), List.of(partition)));
    Table renamed =
        stored(table).withName(table("after").name()).withStorage(table("after").storage());
    Path folder =
        Files.move(
            Locations.toLocalPath(table.storage().location()),
            Locations.toLocalPath(renamed.storage().location()));
    Path file = Files.writeString(folder.resolve("day=1/data"), "1|2|");
    Partition moved = PartitionNames.newPartition(renamed, List.of("1"));
    applyTwice(
        new RenameTable(table.name(), renamed.name()),
        new PutTable(renamed),
        new PutPartitions(renamed.name(), List.of(moved)));
    assertEquals(Optional.empty(), catalog.findTable(table.name()));
    assertEquals(
        moved.storage(), catalog.findPartition(renamed, List.of("1")).orElseThrow().storage());
    applyTwice(
        new DropPartitions(renamed.name(), List.of(List.of("1"))), new DropTable(renamed.name()));
    assertEquals(Optional.empty(), catalog.findTable(renamed.name()));
    assertTrue(Files.exists(file));
  }

  @Test
  public void aRefusedChangeTakesBackThoseBeforeIt() {
    Table table = table("undone");
    Table dropped = table("restored");
    applyTwice(
        new PutTable(table),
        new PutTable(dropped),
        new PutPartitions(
            dropped.name(), List.of(PartitionNames.newPartition(dropped, List.of("1")))));
    List<CatalogChange> changes =
        List.of(
            new PutPartitions(
                table.name(), List.of(PartitionNames.newPartition(table, List.of("1")))),
            new DropTable(dropped.name()),
            new PutTable(table.withName(new TableName("no_such_database", "t"))));
    assertEquals(
        ErrorCode.CATALOG_FAILED,
        assertThrows(SkepException.class, () -> catalog.apply(changes)).code());
    assertEquals(List.of(), catalog.partitionValues(table));
    assertEquals(List.of(List.of("1")), catalog.partitionValues(dropped));
  }

  @Test
  public void aViewIsStoredWithQualifiedTablesAndItsOwnColumns() {
    String query = "WITH t AS (SELECT * FROM t), u AS (SELECT * FROM t) SELECT * FROM u, `w`, o.x";
    Storage storage =
        new Storage(COLUMNS.subList(0, 1), new StorageFormat("", "", "", Map.of()), "");
    Table view =
        new Table(
            new TableName("default", "v"),
            Table.Kind.VIEW,
            storage,
            List.of(),
            Map.of(),
            new View(query, "sales", List.of("k")));
    applyTwice(new PutTable(view));
    String expanded =
        "SELECT `k` AS `id` FROM (WITH t AS (SELECT * FROM `sales`.t), u AS (SELECT * FROM t)"
            + " SELECT * FROM u, `sales`.`w`, o.x\n) `v`";
    assertEquals(new View(expanded, "default", List.of("id")), stored(view).view());
    applyTwice(new PutTable(stored(view).withProperties(Map.of("comment", "changed"))));
    assertEquals(expanded, stored(view).view().text());
  }

  @Test
  public void tablesThatAreMoreThanTheirFilesAreRefusedByName() {
    assumeTrue(MetastoreServer.VERSION >= 4);
    catalog.apply(
        List.of(
            new PutTable(table("handled").withProperties(Map.of("storage_handler", "x.Handler"))),
            new PutTable(
                table("delta").withProperties(Map.of("spark.sql.sources.provider", "delta")))));
    Map.of("handled", "stored by x.Handler", "delta", "stored by Spark's source delta")
        .forEach(
            (name, reason) ->
                assertEquals(
                    "the table default." + name + ", which is " + reason + ", is not supported",
                    assertThrows(SkepException.class, () -> stored(table(name))).detail()));
  }

  @Test(timeout = 50_000)
  public void closingDoesNotWaitForAServerThatNeverAnswers() throws Exception {
    try (ServerSocket mute = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      Catalog stuck =
          new MetastoreCatalog(
              settings
                  .with("hive.metastore.uris", MetastoreServer.uri(mute.getLocalPort()))
                  .with("hive.metastore.failure.retries", "5"));
      FutureTask<List<String>> call = new FutureTask<>(stuck::databaseNames);
      new Thread(call).start();
      try (Socket unused = mute.accept()) {
        stuck.close();
      }
      assertTrue(
          assertThrows(ExecutionException.class, call::get).getCause() instanceof SkepException);
    }
  }

  /** The second time is what recovery does. */
  private static void applyTwice(CatalogChange... changes) {
    catalog.apply(List.of(changes));
    catalog.apply(List.of(changes));
  }

  private static Table stored(Table table) {
    return catalog.findTable(table.name()).orElseThrow();
  }

  private static String place(String name) {
    return Locations.local(FOLDER.getRoot().toPath().resolve("warehouse").resolve(name).toString());
  }

  private static Table table(String name) {
    return new Table(
        new TableName("default", name),
        Table.Kind.MANAGED,
        new Storage(COLUMNS, TEXT, place(name)),
        List.of(new TableColumn("day", PrimitiveType.STRING, null)),
        Map.of(),
        null);
  }
}
