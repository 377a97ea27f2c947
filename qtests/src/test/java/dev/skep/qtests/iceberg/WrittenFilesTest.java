package dev.skep.qtests.iceberg;

import static dev.skep.qtests.iceberg.RandomRecords.ALL_TYPES;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;

/** Skep copies rows that Iceberg's library wrote, and the library judges the copy. */
@RunWith(WithIcebergLibrary.class)
public class WrittenFilesTest {
  private static final List<String> FORMATS = List.of("parquet", "orc", "avro");

  @Rule public final IcebergWarehouse warehouse = new IcebergWarehouse();
  private int tables;

  private LibraryTable create(String name, PartitionSpec spec, Map<String, String> properties) {
    return warehouse.create(name, spec.schema(), spec, properties);
  }

  private LibraryTable copyOfSource(PartitionSpec spec, Map<String, String> properties) {
    String name = "copy" + tables++;
    LibraryTable copy = create(name, spec, properties);
    warehouse.run("INSERT INTO " + name + " SELECT * FROM source");
    return copy;
  }

  private static PartitionSpec unpartitioned(Schema schema) {
    return PartitionSpec.builderFor(schema).build();
  }

  private static Map<String, Long> rowsByPartition(LibraryTable table) {
    return table.files().stream()
        .collect(
            Collectors.toMap(
                task -> task.spec().partitionToPath(task.file().partition()),
                task -> task.file().recordCount()));
  }

  @Test
  public void everyTypeAndItsMetrics() {
    Map<String, String> modes =
        Map.of(
            "write.metadata.metrics.column.i", "counts",
            "write.metadata.metrics.column.flag", "none",
            "write.metadata.metrics.column.st.y", "full");
    List<Record> records = new RandomRecords(1).rows(ALL_TYPES, 2100);
    LibraryTable source = create("source", unpartitioned(ALL_TYPES), modes);
    DataFile expected = source.append(records).get(0);
    List<String> rows = source.rows();
    for (String format : FORMATS) {
      Map<String, String> properties = new HashMap<>(modes);
      properties.put("write.format.default", format);
      LibraryTable copy = copyOfSource(unpartitioned(ALL_TYPES), properties);
      copy.assertHolds(rows);
      DataFile actual = copy.files().get(0).file();
      assertEquals(format, expected.valueCounts(), actual.valueCounts());
      assertEquals(format, expected.nullValueCounts(), actual.nullValueCounts());
      assertEquals(format, expected.nanValueCounts(), actual.nanValueCounts());
      assertEquals(format, expected.lowerBounds(), actual.lowerBounds());
      assertEquals(format, expected.upperBounds(), actual.upperBounds());
      assertEquals(
          copy.table().io().newInputFile(actual.location()).getLength(), actual.fileSizeInBytes());
      if (!format.equals("avro")) {
        assertEquals(format, expected.columnSizes().keySet(), actual.columnSizes().keySet());
        assertEquals(List.of(format.equals("orc") ? 3L : 4L), actual.splitOffsets().subList(0, 1));
      }
    }
  }

  @Test
  public void nanosecondsOfVersionThree() {
    Schema schema =
        new Schema(
            optional(1, "ns", Types.TimestampNanoType.withoutZone()),
            optional(2, "nz", Types.TimestampNanoType.withZone()),
            optional(3, "us", Types.TimestampType.withoutZone()));
    List<Record> records = new RandomRecords(2).rows(schema, 100);
    LibraryTable source = create("source", unpartitioned(schema), Map.of("format-version", "3"));
    source.append(records);
    for (String format : FORMATS) {
      Map<String, String> properties =
          Map.of("format-version", "3", "write.format.default", format);
      assertEquals(source.rows(), copyOfSource(unpartitioned(schema), properties).rows());
    }
  }

  @Test
  public void everyTransformGivesTheLibrarysPartitions() {
    List<Record> records = new RandomRecords(3).rows(ALL_TYPES, 12);
    LibraryTable source = create("source", unpartitioned(ALL_TYPES), Map.of());
    source.append(records);
    List<UnaryOperator<PartitionSpec.Builder>> specs =
        List.of(
            spec ->
                spec.identity("flag").identity("f").identity("d").identity("d38").identity("dt"),
            spec ->
                spec.identity("tm").identity("ts").identity("tz").identity("fx").identity("st.x"),
            spec -> spec.year("dt").month("ts").hour("tz").alwaysNull("i"),
            spec -> spec.day("dt").day("ts").year("tz").identity("u"),
            spec -> spec.truncate("id", 1000).truncate("d9", 50).truncate("s", 2).truncate("b", 1),
            spec -> spec.bucket("i", 7).bucket("d38", 5).bucket("dt", 3).bucket("tm", 9),
            spec -> spec.bucket("tz", 7).bucket("s", 16).bucket("u", 4).bucket("fx", 6));
    for (UnaryOperator<PartitionSpec.Builder> spec : specs) {
      LibraryTable copy =
          copyOfSource(
              spec.apply(PartitionSpec.builderFor(ALL_TYPES)).build(),
              Map.of("write.distribution-mode", tables % 2 == 0 ? "hash" : "none"));
      assertEquals(source.rows(), copy.rows());
      PartitionSpec made = copy.table().spec();
      Map<String, Long> expected = new HashMap<>();
      for (Record row : records) {
        PartitionKey key = new PartitionKey(made, made.schema());
        key.partition(new InternalRecordWrapper(made.schema().asStruct()).wrap(row));
        expected.merge(made.partitionToPath(key), 1L, Long::sum);
      }
      assertEquals(expected, rowsByPartition(copy));
    }
  }

  @Test
  public void filesAreSortedAndEndAtTheTargetSize() {
    Schema schema =
        new Schema(
            optional(1, "n", Types.IntegerType.get()), optional(2, "s", Types.StringType.get()));
    create("source", unpartitioned(schema), Map.of())
        .append(new RandomRecords(4).rows(schema, 30_000));
    LibraryTable copy =
        create("sorted", unpartitioned(schema), Map.of("write.target-file-size-bytes", "100000"));
    copy.table().replaceSortOrder().desc("n", NullOrder.NULLS_FIRST).commit();
    warehouse.run("INSERT INTO sorted SELECT * FROM source");
    assertTrue(copy.files().size() > 2);
    assertEquals(30_000, copy.rows().size());
    for (FileScanTask task : copy.files()) {
      assertEquals(copy.table().sortOrder().orderId(), (int) task.file().sortOrderId());
      List<String> values =
          warehouse.run("SELECT n FROM sorted WHERE file__path = '" + task.file().location() + "'");
      Comparator<String> order =
          Comparator.comparing(
              text -> text.equals("null") ? Long.MIN_VALUE : -Long.parseLong(text));
      assertEquals(values.stream().sorted(order).toList(), values);
    }
  }

  @Test
  public void manyTasksAndPartitionsLeaveOneFileEach() {
    warehouse.createNumbers(60_000);
    Schema schema = new Schema(optional(1, "n", Types.IntegerType.get()));
    LibraryTable table =
        create("t", PartitionSpec.builderFor(schema).bucket("n", 40).build(), Map.of());
    warehouse.run("SET skep.test.retry=true; INSERT INTO t SELECT n FROM numbers");
    assertEquals(40, table.files().size());
    assertEquals(40, warehouse.dataFileNames(table).size());
    assertEquals(
        List.of("60000\t60000"), warehouse.run("SELECT count(*), count(DISTINCT n) FROM t"));
  }

  @Test
  public void anOverwriteWithoutRowsEmptiesAPartitionOfAnyType() {
    record Values(Type.PrimitiveType type, String emptied, String spelledOtherwise, String kept) {}
    int number = 0;
    for (Values each :
        List.of(
            new Values(
                Types.UUIDType.get(),
                "f79c3e09-677c-4bbd-a479-3f349cb785e7",
                "F79C3E09-677C-4BBD-A479-3F349CB785E7",
                "079c3e09-677c-4bbd-a479-3f349cb785e7"),
            new Values(Types.TimeType.get(), "13:45", "13:45:00.000", "13:45:00.25"),
            new Values(Types.DoubleType.get(), "NaN", "NaN", "1.5"),
            new Values(
                Types.TimestampType.withoutZone(),
                "2024-01-01 00:00:00.000001",
                "2024-01-01 00:00:00.0000015",
                "2024-01-01 00:00:00"))) {
      Schema schema =
          new Schema(optional(1, "n", Types.IntegerType.get()), optional(2, "p", each.type()));
      String name = "t" + ++number;
      create(name, PartitionSpec.builderFor(schema).identity("p").build(), Map.of());
      warehouse.run(
          "INSERT INTO %s VALUES (1, '%s'), (2, '%s'), (3, NULL)"
              .formatted(name, each.emptied(), each.kept()));
      String overwrite =
          "INSERT OVERWRITE TABLE %s PARTITION (p = '%s') SELECT 4 WHERE %s; SELECT n FROM %1$s";
      assertEquals(
          List.of("2", "3", "4"),
          warehouse.sorted(overwrite.formatted(name, each.spelledOtherwise(), true)));
      assertEquals(
          each.type().toString(),
          List.of("2", "3"),
          warehouse.sorted(overwrite.formatted(name, each.spelledOtherwise(), false)));
    }
  }

  @Test
  public void valuesThatATypeLacksAreRefusedAndLeaveNoFile() {
    Schema schema =
        new Schema(
            required(1, "n", Types.IntegerType.get()),
            optional(2, "u", Types.UUIDType.get()),
            optional(3, "tm", Types.TimeType.get()),
            optional(4, "fx", Types.FixedType.ofLength(2)),
            optional(5, "a", Types.ListType.ofRequired(6, Types.IntegerType.get())));
    LibraryTable table = create("t", unpartitioned(schema), Map.of());
    Map.of(
            "(n) SELECT NULL", "NULL",
            "(n, u) SELECT 1, '1-1-1-1-1'", "a UUID",
            "(n, tm) SELECT 1, '25:00'", "a time of day",
            "(n, fx) SELECT 1, CAST('abc' AS BINARY)", "2 bytes",
            "(n, a) SELECT 1, array(1, NULL)", "element of default.t is required")
        .forEach((insert, reason) -> warehouse.assertFails("INSERT INTO t " + insert, reason));
    assertEquals(Set.of(), warehouse.dataFileNames(table));
  }
}
