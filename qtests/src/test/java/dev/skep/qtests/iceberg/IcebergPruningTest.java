package dev.skep.qtests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Term;
import org.apache.iceberg.types.Types;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.runner.RunWith;

/** Filters and joins skip manifests and files, and never one that has a wanted row. */
@RunWith(WithIcebergLibrary.class)
public class IcebergPruningTest {
  @ClassRule public static final IcebergWarehouse WAREHOUSE = new IcebergWarehouse();

  private static final int PREDICATES = Integer.getInteger("skep.random.count", 40);

  private static final Schema SCHEMA =
      new Schema(
          optional(1, "i", Types.IntegerType.get()),
          optional(2, "d", Types.DoubleType.get()),
          optional(3, "s", Types.StringType.get()),
          optional(4, "t", Types.TimestampType.withoutZone()),
          optional(5, "n", Types.DecimalType.of(9, 2)),
          optional(6, "e", Types.DateType.get()));

  /** For each column, values that are hard to order. */
  private static final List<List<String>> VALUES =
      List.of(
          List.of("-11", "-10", "0", "9", "10", "2147483647"),
          List.of("-0.0", "0.0", "NaN", "-Infinity", "1.5", "Infinity"),
          List.of("", "a", "ab", "abc", "\uFFEE", "\uD83D\uDE00"),
          List.of(
              "1969-12-31T23:59:59.999999",
              "1970-01-01T00:00:00",
              "2024-02-29T23:00:00",
              "2024-03-01T00:00:00.000001"),
          List.of("-1.01", "0.00", "0.49", "0.50", "100.00"),
          List.of("1969-12-31", "1970-01-01", "2024-12-31", "2025-01-01"));

  private static final List<String> TYPES =
      List.of("int", "double", "string", "timestamp", "decimal(9,2)", "date");

  private final Random random = new Random(14);

  @Test
  public void randomPredicatesGiveTheRowsOfAPlainTable() {
    LibraryTable table = WAREHOUSE.create("t", SCHEMA, PartitionSpec.unpartitioned(), Map.of());
    List<Term> terms =
        List.of(
            Expressions.ref("d"),
            Expressions.ref("s"),
            Expressions.truncate("i", 10),
            Expressions.bucket("s", 3),
            Expressions.truncate("s", 2),
            Expressions.hour("t"),
            Expressions.month("t"),
            Expressions.truncate("n", 50),
            Expressions.year("e"));
    for (Term term : terms) {
      table.table().updateSpec().addField(term).commit();
      table.append(IntStream.range(0, 8).mapToObj(i -> randomRow(table)).toList());
      table.table().updateSpec().removeField(term).commit();
    }
    WAREHOUSE.assertSameRows(table);
    WAREHOUSE.run("CREATE TABLE plain AS SELECT * FROM t");
    // An older snapshot is planned by the library each time, and the current one from memory.
    String older = "t FOR SYSTEM_VERSION AS OF " + table.table().currentSnapshot().snapshotId();
    table.table().newAppend().commit();
    for (int i = 0; i < PREDICATES; i++) {
      String where = " WHERE " + predicate(2);
      assertEquals(
          where,
          WAREHOUSE.sorted("SELECT * FROM plain" + where),
          WAREHOUSE.sorted("SELECT * FROM " + (i % 2 == 0 ? "t" : older) + where));
    }
  }

  @Test
  public void opensOnlyTheFilesAndManifestsThatItNeeds() throws IOException {
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).identity("s").build();
    LibraryTable table = WAREHOUSE.create("few", SCHEMA, spec, Map.of());
    List<DataFile> others = new ArrayList<>(table.append(table.row(1, 0.0, "a")));
    ManifestFile first = table.table().currentSnapshot().allManifests(table.table().io()).get(0);
    others.addAll(table.append(table.row(50, 0.0, "m"), table.row(2, 0.0, "z")));
    table.append(table.row(7, 0.0, "m"));
    for (DataFile file : others) {
      delete(file.location());
    }
    WAREHOUSE.assertFails("SELECT * FROM few", "no such file");
    WAREHOUSE.run("CREATE TABLE keys AS SELECT 7 i, 'm' s");
    assertEquals(
        List.of("7"), WAREHOUSE.run("SELECT few.i FROM few LEFT SEMI JOIN keys ON few.i = keys.i"));
    assertEquals(
        List.of("7"),
        WAREHOUSE.run(
            "SELECT few.i FROM few LEFT SEMI JOIN keys ON few.s = keys.s WHERE few.i < 10"));
    delete(first.path());
    // This session knows the files by now; a new one has to read manifests.
    String query = "SELECT i FROM few WHERE s LIKE 'm%' AND i < 10";
    assertEquals(List.of("7"), WAREHOUSE.run(query));
    assertEquals(List.of("7"), WAREHOUSE.runApart(query));
    SkepException failure =
        assertThrows(
            SkepException.class, () -> WAREHOUSE.runApart("SELECT i FROM few WHERE i = 7"));
    assertTrue(failure.detail(), failure.detail().contains(first.path()));
  }

  @Test
  public void opensOnlyTheFileOfOneOfTenThousandPartitions() {
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).identity("i").build();
    LibraryTable table = WAREHOUSE.create("many", SCHEMA, spec, Map.of());
    AppendFiles append = table.table().newAppend();
    append.appendFile(table.append(table.row(5000, 1.5)).get(0));
    table.table().newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
    for (int i : IntStream.range(0, 10_000).filter(i -> i != 5000).toArray()) {
      append.appendFile(
          DataFiles.builder(spec)
              .withPath(table.table().location() + "/data/absent-" + i + ".parquet")
              .withPartitionPath("i=" + i)
              .withRecordCount(1)
              .withFileSizeInBytes(100)
              .build());
    }
    append.commit();
    assertEquals(List.of("1.5"), WAREHOUSE.run("SELECT d FROM many WHERE i = 5000"));
    WAREHOUSE.assertFails("SELECT d FROM many WHERE i = 5001", "absent-5001");
  }

  @Test
  public void estimatesFromTheManifests() {
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).truncate("i", 100).build();
    LibraryTable table = WAREHOUSE.create("counted", SCHEMA, spec, Map.of());
    table.append(
        IntStream.range(0, 1000)
            .filter(i -> i % 100 <= i / 100 || i / 100 == 4)
            .mapToObj(table::row)
            .toList());
    String plan = String.join("\n", WAREHOUSE.run("EXPLAIN LOGICAL SELECT i FROM counted"));
    assertTrue(plan, plan.contains("150"));
  }

  private static void delete(String location) throws IOException {
    Files.delete(Path.of(location.substring("file:".length())));
  }

  private Record randomRow(LibraryTable table) {
    Record row =
        table.row(
            Integer.valueOf(pick(0)),
            Double.valueOf(pick(1)),
            pick(2),
            LocalDateTime.parse(pick(3)),
            new BigDecimal(pick(4)),
            LocalDate.parse(pick(5)));
    row.set(random.nextInt(VALUES.size()), null);
    return row;
  }

  private String pick(int column) {
    return VALUES.get(column).get(random.nextInt(VALUES.get(column).size()));
  }

  private String literal(int column) {
    String text = pick(column);
    if (column == 3) {
      text = text.replace('T', ' ') + (text.contains(".") && random.nextBoolean() ? "5" : "");
    }
    return "CAST('" + text + "' AS " + TYPES.get(column) + ")";
  }

  private String predicate(int depth) {
    int column = random.nextInt(VALUES.size());
    String name = SCHEMA.columns().get(column).name();
    List<String> operators = List.of("=", "<>", "<", "<=", ">", ">=", "<=>");
    return switch (random.nextInt(depth == 0 ? 6 : 10)) {
      case 0 -> name + (random.nextBoolean() ? " IS NULL" : " IS NOT NULL");
      case 1 -> name + " IN (" + literal(column) + ", " + literal(column) + ")";
      case 2 -> "s LIKE '" + pick(2) + List.of("%", "_", "").get(random.nextInt(3)) + "'";
      case 6 -> "(" + predicate(depth - 1) + " AND " + predicate(depth - 1) + ")";
      case 7 -> "(" + predicate(depth - 1) + " OR " + predicate(depth - 1) + ")";
      case 8, 9 -> "NOT (" + predicate(depth - 1) + ")";
      default -> name + operators.get(random.nextInt(operators.size())) + literal(column);
    };
  }
}
