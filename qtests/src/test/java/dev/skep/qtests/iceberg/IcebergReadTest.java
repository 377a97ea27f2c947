package dev.skep.qtests.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.runner.RunWith;

/** Skep reads the types and the changes of schema that Iceberg's own writer leaves. */
@RunWith(WithIcebergLibrary.class)
public class IcebergReadTest {
  @ClassRule public static final IcebergWarehouse WAREHOUSE = new IcebergWarehouse();

  static final List<String> FORMATS = List.of("parquet", "orc", "avro");

  private static final Types.StructType POINT =
      Types.StructType.of(
          optional(30, "X", Types.IntegerType.get()), optional(31, "u", Types.UUIDType.get()));

  private static final Schema ALL_TYPES =
      new Schema(
          required(1, "Id", Types.IntegerType.get()),
          optional(2, "flag", Types.BooleanType.get()),
          optional(3, "big", Types.LongType.get()),
          optional(4, "f", Types.FloatType.get()),
          optional(5, "d", Types.DoubleType.get()),
          optional(6, "narrow", Types.DecimalType.of(9, 2)),
          optional(7, "middle", Types.DecimalType.of(18, 3)),
          optional(8, "wide", Types.DecimalType.of(38, 10)),
          optional(9, "born", Types.DateType.get()),
          optional(10, "alarm", Types.TimeType.get()),
          optional(11, "seen", Types.TimestampType.withoutZone()),
          optional(12, "sent", Types.TimestampType.withZone()),
          optional(13, "odd name", Types.StringType.get()),
          optional(14, "u", Types.UUIDType.get()),
          optional(15, "code", Types.FixedType.ofLength(3)),
          optional(16, "blob", Types.BinaryType.get()),
          optional(17, "seen_ns", Types.TimestampNanoType.withoutZone()),
          optional(18, "sent_ns", Types.TimestampNanoType.withZone()),
          optional(19, "points", Types.ListType.ofOptional(32, POINT)),
          optional(
              20,
              "days",
              Types.MapType.ofOptional(33, 34, Types.LongType.get(), Types.DateType.get())),
          optional(
              21,
              "tags",
              Types.MapType.ofOptional(35, 36, Types.StringType.get(), Types.TimeType.get())));

  static LibraryTable create(String name, String format, Schema schema, PartitionSpec spec) {
    return WAREHOUSE.create(
        name + "_" + format,
        schema,
        spec,
        Map.of("write.format.default", format, "format-version", "3"));
  }

  private static Record everything(LibraryTable table, int id, LocalDateTime time) {
    UUID uuid = new UUID(-id, id);
    LocalDateTime recent = time.withYear(1700 + id).withNano(123_456_789);
    return table.row(
        id,
        id % 2 == 0,
        Long.MIN_VALUE + id,
        0.1f * id,
        -1e300 / id,
        new BigDecimal("-9999999.99"),
        BigDecimal.valueOf(id, 3),
        new BigDecimal("1234567890123456789012345678.0123456789"),
        time.toLocalDate(),
        time.toLocalTime(),
        time,
        time.atOffset(ZoneOffset.UTC),
        "né " + id,
        uuid,
        ("ab" + id).getBytes(UTF_8),
        ByteBuffer.wrap("bytes".getBytes(UTF_8)),
        recent,
        recent.atOffset(ZoneOffset.UTC),
        Arrays.asList(LibraryTable.struct(POINT, id, uuid), null, LibraryTable.struct(POINT)),
        Map.of(7L, time.toLocalDate()),
        Map.of("noon", LocalTime.NOON));
  }

  private static void fill(LibraryTable table) {
    table.append(
        everything(table, 1, LocalDateTime.parse("2024-03-10T02:30:00.123456")),
        everything(table, 2, LocalDateTime.parse("1969-12-30T23:59:58.5")),
        everything(table, 3, LocalDateTime.parse("1200-01-01T00:00")),
        table.row(4));
  }

  @Test
  public void readsEveryType() {
    for (String format : FORMATS) {
      LibraryTable table = create("types", format, ALL_TYPES, PartitionSpec.unpartitioned());
      fill(table);
      WAREHOUSE.assertSameRows(table);
      assertEquals(
          List.of("3\t1200-01-01\t1200-01-01T00:00"),
          WAREHOUSE.run(
              "SELECT id, born, seen FROM " + table.name() + " WHERE born < DATE '1500-01-01'"));
    }
  }

  @Test
  public void takesEveryTypeFromAnIdentityPartition() {
    Schema flat = new Schema(ALL_TYPES.columns());
    PartitionSpec.Builder spec = PartitionSpec.builderFor(flat);
    flat.columns().stream()
        .filter(column -> column.type().isPrimitiveType())
        .forEach(column -> spec.identity(column.name()));
    LibraryTable partitioned = create("identity", "parquet", flat, spec.build());
    LibraryTable whole = create("whole", "parquet", flat, PartitionSpec.unpartitioned());
    fill(partitioned);
    fill(whole);
    assertEquals(whole.rows(), WAREHOUSE.sorted("SELECT * FROM " + partitioned.name()));
    assertEquals(
        List.of("4"), WAREHOUSE.run("SELECT count(*) FROM default.identity_parquet.files"));
  }

  @Test
  public void followsColumnsThroughChangesOfTheSchema() {
    Types.StructType inner =
        Types.StructType.of(
            optional(10, "a", Types.IntegerType.get()), optional(11, "b", Types.StringType.get()));
    Types.StructType lone = Types.StructType.of(optional(12, "gone", Types.IntegerType.get()));
    Schema schema =
        new Schema(
            optional(1, "a", Types.IntegerType.get()),
            optional(2, "b", Types.StringType.get()),
            optional(3, "f", Types.FloatType.get()),
            optional(4, "n", Types.DecimalType.of(5, 2)),
            optional(5, "s", inner),
            optional(6, "l", Types.ListType.ofOptional(13, lone)),
            optional(7, "again", Types.StringType.get()));
    for (String format : FORMATS) {
      LibraryTable table = create("evolved", format, schema, PartitionSpec.unpartitioned());
      table.append(
          table.row(
              1,
              "one",
              0.1f,
              new BigDecimal("1.25"),
              LibraryTable.struct(inner, 2, "two"),
              Arrays.asList(LibraryTable.struct(lone, 3), null),
              "old"));
      long before = table.table().currentSnapshot().snapshotId();
      table
          .table()
          .updateSchema()
          .renameColumn("a", "b")
          .renameColumn("b", "a")
          .updateColumn("a", Types.LongType.get())
          .updateColumn("f", Types.DoubleType.get())
          .updateColumn("n", Types.DecimalType.of(30, 2))
          .renameColumn("s.a", "c")
          .moveFirst("s.b")
          .addColumn("s", "d", Types.DateType.get())
          .deleteColumn("l.element.gone")
          .addColumn("l", "come", Types.IntegerType.get())
          .deleteColumn("again")
          .moveFirst("f")
          .commit();
      table.table().updateSchema().addColumn("again", Types.StringType.get()).commit();
      table.append(table.row(2.5, 5L, "five", null, null, null, "new"));
      assertEquals(
          List.of(
              "0.10000000149011612\t1\tone\t1.25\t[two, 2, null]\t[[null], null]\tnull",
              "2.5\t5\tfive\tnull\tnull\tnull\tnew"),
          WAREHOUSE.sorted("SELECT * FROM " + table.name()));
      assertEquals(
          List.of("one", "1\told"),
          WAREHOUSE.run(
              ("SELECT a FROM %s WHERE b = 1 AND again IS NULL;"
                      + "SELECT a, again FROM %1$s FOR SYSTEM_VERSION AS OF %d WHERE b = 'one'")
                  .formatted(table.name(), before)));
    }
  }

  @Test
  public void heedsInitialAndWriteDefaults() {
    Types.StructType inner = Types.StructType.of(optional(10, "a", Types.IntegerType.get()));
    Schema schema = new Schema(optional(1, "id", Types.IntegerType.get()), optional(2, "s", inner));
    for (String format : List.of("parquet", "avro")) {
      LibraryTable table = create("defaults", format, schema, PartitionSpec.unpartitioned());
      table.append(table.row(1, LibraryTable.struct(inner, 5)), table.row(2));
      table
          .table()
          .updateSchema()
          .addColumn("word", Types.StringType.get(), Literal.of("none"))
          .addColumn("born", Types.DateType.get(), Literal.of("2020-02-29"))
          .addColumn("s", "b", Types.LongType.get(), Literal.of(7L))
          .commit();
      table.append(table.row(3, null, null, LocalDate.EPOCH));
      WAREHOUSE.assertSameRows(table);
      assertEquals(
          List.of("1\t[5, 7]", "2\tnull"),
          WAREHOUSE.sorted("SELECT id, s FROM " + table.name() + " WHERE word = 'none'"));
      table.table().updateSchema().updateColumnDefault("word", Literal.of("it's \\")).commit();
      assertEquals(
          List.of("it's \\\t2020-02-29"),
          WAREHOUSE.run(
              "INSERT INTO %s (id) VALUES (4); SELECT word, born FROM %1$s WHERE id = 4"
                  .formatted(table.name())));
    }
  }

  @Test
  public void readsFilesWithoutIdsByTheNameMapping() throws IOException {
    Schema schema =
        new Schema(
            optional(1, "a", Types.IntegerType.get()),
            optional(2, "s", Types.StructType.of(optional(4, "x", Types.StringType.get()))),
            optional(3, "p", Types.StringType.get()));
    for (String format : FORMATS) {
      WAREHOUSE.run(
          "CREATE TABLE plain_%s STORED AS %1$s AS SELECT named_struct('x', 'y') s, 1 a"
              .formatted(format));
      LibraryTable table =
          create("mapped", format, schema, PartitionSpec.builderFor(schema).identity("p").build());
      try (Stream<Path> files = Files.list(WAREHOUSE.folder("plain_" + format))) {
        Path file = files.findFirst().orElseThrow();
        table
            .table()
            .newAppend()
            .appendFile(
                DataFiles.builder(table.table().spec())
                    .withPath(file.toString())
                    .withFormat(format)
                    .withFileSizeInBytes(Files.size(file))
                    .withRecordCount(1)
                    .withPartitionPath("p=here")
                    .build())
            .commit();
      }
      WAREHOUSE.assertFails("SELECT * FROM " + table.name(), "its table has no name mapping");
      String mapping = NameMappingParser.toJson(MappingUtil.create(table.table().schema()));
      table.table().updateProperties().set("schema.name-mapping.default", mapping).commit();
      table.table().updateSchema().renameColumn("a", "b").renameColumn("s.x", "z").commit();
      assertEquals(List.of("1\ty\there"), WAREHOUSE.run("SELECT b, s.z, p FROM " + table.name()));
    }
  }

  @Test
  public void readsAColumnOfTheUnknownTypeAsNull() {
    Schema schema =
        new Schema(
            optional(1, "id", Types.IntegerType.get()), optional(2, "v", Types.UnknownType.get()));
    LibraryTable table = create("unknown", "avro", schema, PartitionSpec.unpartitioned());
    table.append(table.row(1));
    WAREHOUSE.assertSameRows(table);
  }

  @Test
  public void refusesATypeThatItCannotReadButDropsItsTable() {
    Schema schema = new Schema(optional(1, "id", Types.IntegerType.get()));
    LibraryTable table = create("variant", "parquet", schema, PartitionSpec.unpartitioned());
    table.table().updateSchema().addColumn("v", Types.VariantType.get()).commit();
    WAREHOUSE.assertFails("SELECT id FROM " + table.name(), "type variant is not supported");
    WAREHOUSE.run("DROP TABLE " + table.name());
    WAREHOUSE.assertFails("SELECT id FROM " + table.name(), "Table not found");
  }
}
