package dev.skep.exec.format.columnar;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.BINARY;
import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DATE;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.FLOAT;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.SMALLINT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP_LOCAL_ZONE;
import static dev.skep.exec.type.PrimitiveType.TINYINT;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.orc.OrcFormat;
import dev.skep.exec.format.parquet.ParquetFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.RandomRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** What holds for Parquet and ORC alike. */
@RunWith(Parameterized.class)
public class ColumnarFormatTest {
  private static final StructType POINT =
      new StructType(List.of(new Field("x", INT), new Field("tags", new ArrayType(STRING))));

  private static final List<Field> FLAT =
      Samples.schema(
          List.of(
              BOOLEAN,
              TINYINT,
              SMALLINT,
              INT,
              BIGINT,
              FLOAT,
              DOUBLE,
              STRING,
              BINARY,
              DATE,
              TIMESTAMP,
              TIMESTAMP_LOCAL_ZONE,
              new CharType(20),
              new VarcharType(20),
              new DecimalType(2, 1),
              new DecimalType(18, 3),
              new DecimalType(19, 0),
              new DecimalType(38, 10)));

  private static final List<Field> NESTED =
      Samples.schema(
          List.of(
              POINT,
              new ArrayType(new ArrayType(BOOLEAN)),
              new MapType(STRING, POINT),
              new ArrayType(new MapType(DATE, new DecimalType(30, 2)))));

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final ColumnarFormat format;
  private final String codecKey;
  private final List<String> codecs;

  public ColumnarFormatTest(String name) {
    boolean orc = name.equals("orc");
    format = orc ? new OrcFormat() : new ParquetFormat();
    codecKey = orc ? "orc.compress" : "parquet.compression";
    codecs =
        orc
            ? List.of("NONE", "ZLIB", "snappy", "ZSTD", "LZ4", "LZO")
            : List.of("UNCOMPRESSED", "GZIP", "snappy", "ZSTD", "LZ4", "LZ4_RAW", "LZO");
  }

  @Parameterized.Parameters(name = "{0}")
  public static List<String> formats() {
    return List.of("parquet", "orc");
  }

  @Test
  public void readsBackEveryPrimitiveType() throws IOException {
    for (int count : List.of(0, 1, 9, 2_001, 45_000)) {
      List<List<Object>> rows = new Samples(count).rows(FLAT, count);
      file(FLAT).write(rows).assertHolds(rows);
    }
  }

  @Test
  public void readsBackNestedTypes() throws IOException {
    for (int count : List.of(1, 300, 23_000)) {
      List<List<Object>> rows = new Samples(count).rows(NESTED, count);
      file(NESTED).write(rows).assertHolds(rows);
    }
  }

  @Test
  public void readsBackEveryCodecInSmallBlocks() throws IOException {
    List<Field> schema = Samples.schema(List.of(BIGINT, STRING, BOOLEAN));
    for (String codec : codecs) {
      List<List<Object>> rows = new Samples(codec.hashCode()).rows(schema, 15_000);
      file(schema)
          .with(codecKey, codec)
          .with("parquet.block.size", "100k")
          .with("orc.stripe.size", "100k")
          .with("orc.compress.size", "2k")
          .with("orc.row.index.stride", "1003")
          .write(rows)
          .assertHolds(rows);
    }
  }

  @Test
  public void refusesAnUnknownCodec() throws IOException {
    SampleFile file = file(FLAT).with(codecKey, "rar");
    assertEquals(
        ErrorCode.INVALID_SETTING,
        assertThrows(SkepException.class, () -> file.write(List.of())).code());
  }

  @Test
  public void rangesNeverLoseARow() throws IOException {
    List<List<Object>> rows = new Samples(5).rows(FLAT, 12_000);
    SampleFile file = file(FLAT).with("orc.row.index.stride", "1000").write(rows);
    Random random = new Random(5);
    for (int trial = 0; trial < 4 * FLAT.size(); trial++) {
      int column = trial % FLAT.size();
      Object low = rows.get(random.nextInt(rows.size())).get(column);
      Object high = random.nextBoolean() ? low : null;
      Predicate<Object> wanted =
          value ->
              value != null
                  && Values.compare(value, low) >= 0
                  && (high == null || Values.compare(value, high) <= 0);
      AtomicLong found = new AtomicLong();
      file.scan(
          Long.MAX_VALUE,
          List.of(new ColumnRange(column, low, high)),
          batch ->
              found.addAndGet(
                  IntStream.range(0, batch.size())
                      .filter(row -> wanted.test(batch.column(column).get(row)))
                      .count()));
      assertEquals(rows.stream().filter(row -> wanted.test(row.get(column))).count(), found.get());
    }
  }

  @Test
  public void rangesSkipWhatTheIndexRulesOut() throws IOException {
    SampleFile file = column(INT, IntStream.range(0, 50_000).boxed().toArray());
    List<List<Object>> read = file.read(new ColumnRange(0, 31_000, 31_500));
    assertTrue(read.contains(List.of(31_000)) && read.contains(List.of(31_500)));
    assertTrue(read.size() <= 10_000);
    assertEquals(List.of(), file.read(new ColumnRange(0, 50_000, null)));
  }

  @Test
  public void splitsShareOneBlock() throws IOException {
    SampleFile file = column(INT, new Random(1).ints(90_000).boxed().toArray());
    FileEntry entry = file.entry();
    List<Batch> firstHalf = new ArrayList<>();
    ReadRequest request =
        new ReadRequest(
            new StorageFormat("", "", "", Map.of()), file.schema(), List.of(), List.of());
    format.read(
        new FileSplit(entry, 0, entry.length() / 2),
        request,
        TaskContext.standalone(Settings.EMPTY),
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            firstHalf.add(batch.copy());
          }

          @Override
          public void finish() {}
        });
    assertEquals(50_000, firstHalf.stream().mapToInt(Batch::size).sum(), 10_000);
  }

  @Test
  public void handsOnDictionaryCodesAndNoNulls() throws IOException {
    Object[] words = IntStream.range(0, 5_000).mapToObj(i -> Text.of("w" + i % 7)).toArray();
    SampleFile file = column(STRING, words);
    file.scan(
        Long.MAX_VALUE,
        List.of(),
        batch -> {
          BytesVector vector = (BytesVector) batch.column(0);
          assertTrue(vector.codes != null && vector.nulls == null);
        });
    assertEquals(
        List.of(new ColumnStatistics(Text.of("w0"), Text.of("w6"), 0, 7, 2)),
        file.statistics().columns());
    assertEquals(5_000, file.statistics().rows());
  }

  @Test
  public void keepsDaysOfTheJulianCalendar() throws IOException {
    Object[] dates = {LocalDate.of(1, 1, 1), LocalDate.of(1582, 10, 4), LocalDate.of(200, 2, 28)};
    assertEquals(List.of(dates), column(DATE, dates).values());
    Object time = LocalDateTime.of(1012, 2, 21, 7, 8, 9, 123_000_000);
    assertEquals(List.of(time), column(TIMESTAMP, time).values());
  }

  @Test
  public void convertsToTheDeclaredType() throws IOException {
    SampleFile ints = column(INT, 7, 300, null);
    assertEquals(Arrays.asList(7L, 300L, null), ints.as(new Field("c0", BIGINT)).values());
    assertEquals(Arrays.asList((byte) 7, null, null), ints.as(new Field("c0", TINYINT)).values());
    assertEquals(Arrays.asList(7.0, 300.0, null), ints.as(new Field("c0", DOUBLE)).values());

    SampleFile decimals = column(new DecimalType(10, 3), new BigDecimal("1.250"));
    assertEquals(List.of(Text.of("1.25")), decimals.as(new Field("c0", STRING)).values());
    assertEquals(
        List.of(new BigDecimal("1.3")),
        decimals.as(new Field("c0", new DecimalType(30, 1))).values());

    SampleFile strings = column(STRING, Text.of("éa  b"));
    assertEquals(List.of(Text.of("éa ")), strings.as(new Field("c0", new VarcharType(3))).values());
    assertEquals(List.of(Text.of("éa")), strings.as(new Field("c0", new CharType(3))).values());
  }

  @Test
  public void givesNullForWhatTheFileLacks() throws IOException {
    StructType wider = new StructType(List.of(new Field("y", DATE), new Field("X", BIGINT)));
    SampleFile file = column(POINT, List.of(1, List.of()));
    assertEquals(
        List.of(Arrays.asList(Arrays.asList(null, 1L), null)),
        file.as(new Field("C0", wider), new Field("added", STRING)).read());
  }

  @Test
  public void infersTheColumnsOfAFile() throws IOException {
    SampleFile file = file(NESTED).write(List.of());
    assertEquals(NESTED, format.schemaOf(file.entry(), TaskContext.standalone(Settings.EMPTY)));
  }

  @Test
  public void namesAFileThatDoesNotFit() throws IOException {
    assertUnreadable(column(POINT, List.of(1, List.of())).as(new Field("c0", INT)), "'c0' holds");
    assertUnreadable(column(INT, 1).as(new Field("c0", POINT)), "'c0' holds");
    SampleFile text = file(FLAT);
    Files.writeString(text.path(), "1,2,3\n4,5,6\n7,8,9\n");
    assertUnreadable(text, "but the file is text");
  }

  @Test
  public void readsAnEmptyFileAsNoRows() throws IOException {
    assertEquals(List.of(), file(FLAT).read());
  }

  @Test
  public void refusesToWriteInClearWhatShouldBeEncrypted() throws IOException {
    List<String> keys =
        format instanceof OrcFormat
            ? List.of("orc.encrypt", "orc.mask")
            : List.of("parquet.encryption.column.keys", "parquet.crypto.factory.class");
    for (String key : keys) {
      SampleFile asked = file(FLAT).with(key, "pii:c0");
      assertTrue(
          assertThrows(SkepException.class, () -> asked.write(List.of())).detail().contains(key));
      TaskContext set = TaskContext.standalone(Settings.EMPTY.with(key, "pii:c0"));
      SampleFile plain = file(FLAT);
      assertEquals(
          ErrorCode.UNSUPPORTED, assertThrows(SkepException.class, () -> plain.open(set)).code());
      assertEquals(List.of(), plain.with(key, "").write(List.of()).read());
    }
  }

  @Test
  public void manyWritersStayWithinTheBudget() throws IOException {
    List<Field> schema = Samples.schema(List.of(BIGINT, BINARY));
    Random random = new Random(1);
    List<List<Object>> rows = new ArrayList<>();
    for (long row = 0; row < 200; row++) {
      byte[] noise = new byte[200];
      random.nextBytes(noise);
      rows.add(List.of(row, Text.of(noise)));
    }
    Batch batch = RandomRows.toBatch(List.of(BIGINT, BINARY), rows);
    long budget = 4 << 20;
    try (TaskContext context = RandomRows.context(folder.getRoot().toPath(), false, budget)) {
      List<SampleFile> files = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        files.add(file(schema).with("parquet.enable.dictionary", "false"));
      }
      List<BatchSink> writers = files.stream().map(file -> file.open(context)).toList();
      for (int round = 0; round < 60; round++) {
        writers.forEach(writer -> writer.accept(batch));
        long reserved = context.environment().memory().reserved();
        assertTrue(reserved + " bytes", reserved < budget + (2 << 20));
      }
      assertTrue(files.stream().mapToLong(file -> file.entry().length()).sum() > 2 * budget);
      writers.forEach(BatchSink::finish);
      assertEquals(0, context.environment().memory().reserved());
      assertEquals(rows, files.get(7).read().subList(11_800, 12_000));
    }
  }

  private static void assertUnreadable(SampleFile file, String reason) {
    String detail = assertThrows(SkepException.class, file::read).detail();
    assertTrue(detail, detail.contains(file.path().toString()) && detail.contains(reason));
  }

  private SampleFile column(DataType type, Object... values) throws IOException {
    return file(Samples.schema(List.of(type)))
        .write(Arrays.stream(values).map(Collections::singletonList).toList());
  }

  private SampleFile file(List<Field> schema) throws IOException {
    return new SampleFile(format, folder.newFile().toPath(), schema, Map.of());
  }
}
