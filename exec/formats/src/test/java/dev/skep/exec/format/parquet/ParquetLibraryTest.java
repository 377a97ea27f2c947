package dev.skep.exec.format.parquet;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.FLOAT;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;

import dev.skep.exec.format.columnar.SampleFile;
import dev.skep.exec.format.columnar.Samples;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Exchanges files with Parquet's own library. */
public class ParquetLibraryTest {
  private static final List<Field> SCHEMA =
      Samples.schema(List.of(BOOLEAN, INT, BIGINT, FLOAT, DOUBLE, STRING, new DecimalType(38, 2)));

  private static final String MESSAGE =
      """
      optional boolean c0; optional int32 c1; optional int64 c2; optional float c3;
      optional double c4; optional binary c5 (STRING); optional binary c6 (DECIMAL(38,2));
      """;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void readsEveryEncodingInBothVersionsOfPages() throws IOException {
    int seed = 0;
    for (WriterVersion version : WriterVersion.values()) {
      for (boolean dictionary : List.of(true, false)) {
        List<List<Object>> rows = new Samples(seed).rows(SCHEMA, 24_000);
        CompressionCodecName codec =
            CompressionCodecName.valueOf(List.of("SNAPPY", "GZIP", "ZSTD", "LZ4_RAW").get(seed++));
        Path path =
            write(
                MESSAGE,
                rows,
                ParquetLibraryTest::fill,
                builder ->
                    builder
                        .withWriterVersion(version)
                        .withCompressionCodec(codec)
                        .withDictionaryEncoding(dictionary)
                        .withByteStreamSplitEncoding(!dictionary)
                        .withDictionaryPageSize(8_000)
                        .withPageRowCountLimit(3_001));
        new SampleFile(new ParquetFormat(), path, SCHEMA, Map.of()).assertHolds(rows);
      }
    }
  }

  @Test
  public void readsTheOlderLayoutsOfLists() throws IOException {
    DataType numbers = new ArrayType(INT);
    DataType structs = new ArrayType(new StructType(List.of(new Field("n", INT))));
    assertEquals(
        List.of(1, 2),
        readOne("repeated int32 c;", numbers, row -> row.append("c", 1).add("c", 2)));
    assertEquals(List.of(), readOne("repeated int32 c;", numbers, row -> {}));
    assertEquals(
        List.of(3),
        readOne(
            "optional group c (LIST) { repeated int32 n; }",
            numbers,
            row -> row.addGroup(0).add(0, 3)));
    assertEquals(
        List.of(List.of(4)),
        readOne(
            "repeated group c { required int32 n; }", structs, row -> row.addGroup(0).add(0, 4)));
    Consumer<Group> wrapped = row -> row.addGroup(0).addGroup(0).add(0, 5);
    String layout = "optional group c (LIST) { repeated group %s { required int32 n; } }";
    assertEquals(List.of(List.of(5)), readOne(layout.formatted("array"), structs, wrapped));
    assertEquals(List.of(List.of(5)), readOne(layout.formatted("c_tuple"), structs, wrapped));
    assertEquals(List.of(5), readOne(layout.formatted("list"), numbers, wrapped));
  }

  @Test
  public void readsAnnotatedNumbers() throws IOException {
    assertEquals(200L, readOne("required int32 c (UINT_8);", BIGINT, row -> row.add(0, 200)));
    assertNull(readOne("required int64 c (UINT_64);", BIGINT, row -> row.add(0, -1L)));
    assertEquals(
        new BigDecimal("-0.07"),
        readOne("required int32 c (DECIMAL(5,2));", new DecimalType(5, 2), row -> row.add(0, -7)));
    String millis = "required int64 c (TIMESTAMP(MILLIS,false));";
    assertEquals(
        LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_000_000),
        readOne(millis, TIMESTAMP, row -> row.add(0, -1L)));
    assertEquals(-1L, readOne(millis, BIGINT, row -> row.add(0, -1L)));
  }

  @Test
  public void matchesColumnsByNameUnlessToldOtherwise() throws IOException {
    Path path =
        write(
            "required int32 A; required int32 b;",
            List.of(0),
            (row, unused) -> row.append("A", 1).add("b", 2),
            builder -> builder);
    SampleFile file =
        new SampleFile(
            new ParquetFormat(), path, List.of(new Field("b", INT), new Field("a", INT)), Map.of());
    assertEquals(List.of(List.of(2, 1)), file.read());
    assertEquals(List.of(List.of(1, 2)), file.with("parquet.column.index.access", "true").read());
  }

  /** The filter makes the library go by the statistics and the page index. */
  @Test
  public void theLibraryReadsWhatIsWritten() throws IOException {
    List<Field> schema = SCHEMA.subList(0, 6);
    List<List<Object>> rows = new Samples(7).rows(schema, 30_000);
    Path path = folder.newFile().toPath();
    new SampleFile(new ParquetFormat(), path, schema, Map.of("parquet.compression", "snappy"))
        .write(rows);
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(path.toUri()))
            .usePageChecksumVerification()
            .withFilter(FilterCompat.get(FilterApi.gt(FilterApi.longColumn("c2"), 5L)))
            .build()) {
      for (List<Object> row : rows) {
        if (row.get(2) instanceof Long number && number > 5) {
          Group group = reader.read();
          for (int i = 0; i < row.size(); i++) {
            boolean present = group.getFieldRepetitionCount(i) > 0;
            assertEquals(
                Objects.toString(row.get(i), null), present ? group.getValueToString(i, 0) : null);
          }
        }
      }
      assertNull(reader.read());
    }
  }

  private Object readOne(String field, DataType type, Consumer<Group> filler) throws IOException {
    Path path = write(field, List.of(0), (row, unused) -> filler.accept(row), builder -> builder);
    return new SampleFile(new ParquetFormat(), path, List.of(new Field("c", type)), Map.of())
        .values()
        .get(0);
  }

  private <T> Path write(
      String fields,
      List<T> rows,
      BiConsumer<Group, T> filler,
      UnaryOperator<ExampleParquetWriter.Builder> options)
      throws IOException {
    Path path = folder.newFolder().toPath().resolve("file");
    MessageType message = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    try (var writer =
        options
            .apply(ExampleParquetWriter.builder(new LocalOutputFile(path)).withType(message))
            .build()) {
      for (T row : rows) {
        Group group = new SimpleGroup(message);
        filler.accept(group, row);
        writer.write(group);
      }
    }
    return path;
  }

  private static void fill(Group group, List<Object> row) {
    for (int i = 0; i < row.size(); i++) {
      Object value = row.get(i);
      if (value instanceof Boolean flag) {
        group.add(i, flag);
      } else if (value instanceof Integer number) {
        group.add(i, number.intValue());
      } else if (value instanceof Long number) {
        group.add(i, number.longValue());
      } else if (value instanceof Float number) {
        group.add(i, number.floatValue());
      } else if (value instanceof Double number) {
        group.add(i, number.doubleValue());
      } else if (value instanceof BigDecimal decimal) {
        group.add(i, Binary.fromConstantByteArray(decimal.unscaledValue().toByteArray()));
      } else if (value != null) {
        group.add(i, value.toString());
      }
    }
  }
}
