package dev.skep.semantic.catalog.embedded;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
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
import dev.skep.semantic.parser.Parser;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SqliteCatalogTest {
  private static final String WAREHOUSE = "file:/warehouse";
  private static final TableName NAME = new TableName("default", "it's");
  private static final Table TABLE = table(NAME, false);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void keepsEveryPartOfEveryRecord() {
    Database database = new Database("d", "é", "hdfs://host/d", "ann", Map.of("k", "v"));
    StoredFunction function =
        new StoredFunction(
            "d", "f", "a.B", List.of(new StoredFunction.Resource("JAR", "file:/b.jar")));
    List<Partition> partitions = List.of(partition("%2F"), partition("a/b=c"), partition("z"));
    List<CatalogChange> changes =
        List.of(
            new CatalogChange.PutDatabase(database),
            new CatalogChange.PutFunction(function),
            new CatalogChange.PutTable(TABLE),
            new CatalogChange.PutPartitions(NAME, partitions));
    try (Catalog catalog = open(WAREHOUSE)) {
      catalog.apply(ChangeCodec.decode(ChangeCodec.encode(changes, WAREHOUSE), WAREHOUSE));
    }
    try (Catalog catalog = open(WAREHOUSE)) {
      assertEquals(List.of("d", "default"), catalog.databaseNames());
      assertEquals(Optional.of(database), catalog.findDatabase("d"));
      assertEquals(Optional.of(function), catalog.findFunction("d", "f"));
      assertEquals(Optional.of(TABLE), catalog.findTable(NAME));
      assertEquals(partitions, catalog.partitions(TABLE, values -> true));
    }
  }

  @Test
  public void makingChangesTwiceIsLikeMakingThemOnce() {
    Table renamed = TABLE.withName(new TableName("default", "other"));
    List<CatalogChange> changes =
        List.of(
            new CatalogChange.RenameTable(NAME, renamed.name()),
            new CatalogChange.DropPartitions(renamed.name(), List.of(List.of("a"))),
            new CatalogChange.DropTable(NAME),
            new CatalogChange.DropFunction("default", "f"),
            new CatalogChange.DropDatabase("d"));
    assertEquals(changes, ChangeCodec.decode(ChangeCodec.encode(changes, WAREHOUSE), WAREHOUSE));
    try (Catalog catalog = filled()) {
      catalog.apply(changes);
      catalog.apply(changes);
      assertEquals(List.of("other"), catalog.tableNames("default"));
      assertEquals(List.of(List.of("b")), catalog.partitionValues(renamed));
    }
  }

  @Test
  public void everyKindOfChangeIsReadAsItWasWritten() {
    List<CatalogChange> changes =
        List.of(
            new CatalogChange.PutDatabase(new Database("d", "c", "file:/d", "o", Map.of())),
            new CatalogChange.DropDatabase("d"),
            new CatalogChange.PutTable(TABLE),
            new CatalogChange.RenameTable(NAME, new TableName("d", "other")),
            new CatalogChange.DropTable(NAME),
            new CatalogChange.PutPartitions(NAME, List.of(partition("a"))),
            new CatalogChange.DropPartitions(NAME, List.of(List.of("a"))),
            new CatalogChange.PutFunction(new StoredFunction("d", "f", "x.F", List.of())),
            new CatalogChange.DropFunction("d", "f"));
    assertEquals(
        Set.of(CatalogChange.class.getPermittedSubclasses()),
        changes.stream().map(Object::getClass).collect(Collectors.toSet()));
    assertEquals(changes, ChangeCodec.decode(ChangeCodec.encode(changes, WAREHOUSE), WAREHOUSE));
  }

  @Test
  public void aFailedChangeUndoesThoseBeforeIt() {
    try (Catalog catalog = filled()) {
      List<CatalogChange> changes =
          List.of(
              new CatalogChange.DropTable(NAME),
              new CatalogChange.PutPartitions(NAME, List.of(partition("c"))));
      assertThrows(SkepException.class, () -> catalog.apply(changes));
      assertEquals(2, catalog.partitionValues(TABLE).size());
      catalog.apply(changes.subList(1, 2));
      assertEquals(3, catalog.partitionValues(TABLE).size());
    }
  }

  @Test
  public void aCopiedWarehouseUsesItsOwnFiles() {
    filled().close();
    try (Catalog catalog = open("file:/copy")) {
      assertEquals("file:/copy/t", catalog.table(NAME, null).storage().location());
      assertEquals(
          "file:/copy/t/p=a",
          catalog.findPartition(TABLE, List.of("a")).orElseThrow().storage().location());
    }
  }

  @Test
  public void refusesANewerSchema() throws SQLException {
    filled().close();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file().toUri());
        var statement = connection.createStatement()) {
      statement.execute("PRAGMA user_version = 99");
    }
    try (Catalog catalog = open(WAREHOUSE)) {
      assertTrue(
          assertThrows(SkepException.class, catalog::databaseNames)
              .detail()
              .contains("newer Skep"));
    }
  }

  @Test
  public void refusesANewerRecord() {
    String refusal =
        assertThrows(SkepException.class, () -> ChangeCodec.decode(new byte[] {2, 0}, "file:/w"))
            .detail();
    assertTrue(refusal, refusal.contains("version 2, which only a newer Skep"));
  }

  @Test
  public void aScratchCatalogLeavesItsBaseAlone() {
    Table renamed = TABLE.withName(new TableName("d", "other"));
    try (Catalog base = filled();
        Catalog scratch = new ScratchCatalog(base, WAREHOUSE)) {
      scratch.apply(
          List.of(
              new CatalogChange.PutDatabase(new Database("d", null, "file:/d", "", Map.of())),
              new CatalogChange.RenameTable(NAME, renamed.name())));
      assertEquals(List.of("d", "default"), scratch.databaseNames());
      assertEquals(List.of(), scratch.tableNames("default"));
      assertEquals(2, scratch.partitionValues(renamed).size());
      assertEquals(List.of("default"), base.databaseNames());
      assertEquals(Optional.of(TABLE), base.findTable(NAME));
    }
  }

  @Test
  public void aTemporaryTableHidesAStoredOneUntilItIsDropped() {
    List<CatalogChange> create =
        List.of(
            new CatalogChange.PutTable(table(NAME, true)),
            new CatalogChange.PutPartitions(NAME, List.of(partition("c"))));
    try (SessionCatalog session = new SessionCatalog(filled(), WAREHOUSE)) {
      assertEquals(List.of(), session.lasting(create));
      session.apply(create);
      assertEquals(List.of(NAME.table()), session.tableNames("default"));
      assertEquals(List.of(List.of("c")), session.partitionValues(TABLE));
      session.apply(List.of(new CatalogChange.DropTable(NAME)));
      assertEquals(List.of(List.of("a"), List.of("b")), session.partitionValues(TABLE));
    }
  }

  private Path file() {
    return folder.getRoot().toPath().resolve("a catalog?.db");
  }

  private Catalog open(String warehouse) {
    return SqliteCatalog.at(file(), warehouse);
  }

  private Catalog filled() {
    Catalog catalog = open(WAREHOUSE);
    catalog.apply(
        List.of(
            new CatalogChange.PutTable(TABLE),
            new CatalogChange.PutPartitions(NAME, List.of(partition("a"), partition("b")))));
    return catalog;
  }

  private static Partition partition(String value) {
    return PartitionNames.newPartition(TABLE, List.of(value)).withProperties(Map.of("v", value));
  }

  private static Table table(TableName name, boolean temporary) {
    DataType nested =
        Parser.parseType(
            "map<char(3),array<struct<a:decimal(20,2),b:uniontype<varchar(9),date>>>>");
    Storage storage =
        new Storage(
            List.of(
                new TableColumn("a", PrimitiveType.INT, "x".repeat(70_000)),
                new TableColumn("b", nested, null)),
            new StorageFormat("serde", "in", "out", Map.of("field.delim", "\0")),
            WAREHOUSE + "/t",
            new Bucketing(300, List.of("a"), List.of(new Bucketing.Order("a", false))));
    Constraint.Parent parent = new Constraint.Parent(name, List.of("a"));
    return new Table(
        name,
        Table.Kind.EXTERNAL,
        storage,
        List.of(new TableColumn("p", PrimitiveType.STRING, null)),
        Map.of("k", "v"),
        new View("SELECT 1", "default", List.of("_c0")),
        List.of(
            new Constraint(
                "c", Constraint.Kind.FOREIGN_KEY, List.of("a"), false, true, "1", parent)),
        temporary,
        "ann",
        Instant.ofEpochSecond(1_800_000_000));
  }
}
