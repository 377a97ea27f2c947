package dev.skep.exec.format.parquet;

import static dev.skep.exec.type.PrimitiveType.BINARY;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.FLOAT;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.columnar.SampleFile;
import dev.skep.exec.format.columnar.Samples;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.CorruptStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnCryptoMetaData;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.EncryptionWithFooterKey;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Reads sound files whose metadata was changed into what other writers leave. */
public class ParquetFooterTest {
  private static final int WANTED = 5_000;
  private static final ColumnRange RANGE = new ColumnRange(0, WANTED, WANTED);
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void keepsRowGroupsWhoseStatisticsContradictThemselves() throws IOException {
    List<Consumer<Statistics>> faults =
        List.of(
            allNullWithBounds -> allNullWithBounds.setNull_count(12_000),
            tooManyNulls -> tooManyNulls.setNull_count(12_001).setMax_value(tooManyNulls.min_value),
            inverted -> inverted.setMin_value(inverted.max_value).setMax_value(new byte[4]));
    for (Consumer<Statistics> fault : faults) {
      SampleFile file = edit(numbers(), (footer, index) -> fault.accept(statistics(footer)));
      assertTrue(file.read(RANGE).contains(List.of(WANTED)));
    }
  }

  @Test
  public void keepsPagesWhoseIndexContradictsItself() throws IOException {
    assertEquals(4_000, edit(numbers(), (footer, index) -> {}).read(RANGE).size());
    List<Consumer<ColumnIndex>> faults =
        List.of(
            index -> markNull(index, 0),
            index -> markNull(index, -1),
            // The chunk says that it has no NULLs.
            index -> markNull(index, 4_000),
            index -> markNull(index, 0).unsetNull_counts(),
            index -> index.null_pages.set(1, true),
            index -> index.max_values.set(1, index.min_values.get(0)),
            index -> index.min_values.remove(0));
    for (Consumer<ColumnIndex> fault : faults) {
      SampleFile file = edit(numbers(), (footer, index) -> fault.accept(index));
      assertTrue(file.read(RANGE).contains(List.of(WANTED)));
    }
  }

  @Test
  public void stillSkipsPagesAndRowGroupsOfNulls() throws IOException {
    SampleFile file = column(INT, IntStream.range(0, 12_000).mapToObj(i -> i < 8_000 ? null : i));
    assertEquals(4_000, file.read(new ColumnRange(0, null, 10_000)).size());
    assertEquals(List.of(), column(INT, Stream.of(null, null)).read(RANGE));
  }

  @Test
  public void ignoresBoundsThatAreNaN() throws IOException {
    byte[] nan = {0, 0, 0, 0, 0, 0, (byte) 0xf8, 0x7f};
    SampleFile file =
        edit(
            column(DOUBLE, Stream.of(1.0)),
            (footer, index) -> statistics(footer).setMin_value(nan));
    assertEquals(1, file.read(new ColumnRange(0, 0.0, 2.0)).size());
  }

  @Test
  public void ignoresByteBoundsInADoubtfulOrder() throws IOException {
    ColumnRange absent = new ColumnRange(0, Text.of("z"), null);
    assertEquals(0, word().read(absent).size());
    assertEquals(
        1, edit(word(), (footer, index) -> footer.unsetColumn_orders()).read(absent).size());
    assertEquals(1, writtenBy(word(), "parquet-mr version 1.9.0").read(absent).size());
    assertEquals(0, writtenBy(word(), "parquet-mr version 1.10.0").read(absent).size());
    SampleFile decimal = column(new DecimalType(30, 0), Stream.of(BigDecimal.ONE));
    ColumnRange ten = new ColumnRange(0, BigDecimal.TEN, null);
    assertEquals(1, writtenBy(decimal, "parquet-cpp version 1.5.1-SNAPSHOT").read(ten).size());
    assertEquals(0, writtenBy(decimal, "parquet-cpp-arrow version 4.0.0").read(ten).size());
  }

  @Test
  public void namesAWriterThatReadersTrust() throws IOException {
    edit(
        word(),
        (footer, index) -> {
          assertTrue(footer.created_by.startsWith("parquet-mr version "));
          assertFalse(
              CorruptStatistics.shouldIgnoreStatistics(
                  footer.created_by, PrimitiveTypeName.BINARY));
        });
  }

  /** A decimal of four digits takes two bytes, the high one first. */
  @Test
  public void readsHalfPrecisionNumbers() throws IOException {
    Stream<BigDecimal> bits =
        IntStream.of(0x3c00, 0xc100, 0x0001, 0x7c00, 0x7e00, 0x8000, 0x7b00)
            .mapToObj(half -> BigDecimal.valueOf(Short.reverseBytes((short) half)));
    SampleFile file =
        edit(
            column(new DecimalType(4, 0), bits),
            (footer, index) ->
                footer
                    .schema
                    .get(1)
                    .setLogicalType(LogicalType.FLOAT16(new Float16Type()))
                    .unsetConverted_type());
    assertEquals(
        List.of(1f, -2.5f, 0x1p-24f, Float.POSITIVE_INFINITY, Float.NaN, -0f, 57_344f),
        file.as(new Field("c0", FLOAT)).values());
    assertEquals(-2.5, file.as(new Field("c0", DOUBLE)).values().get(1));
    assertEquals(Text.of("-2.5"), file.as(new Field("c0", STRING)).values().get(1));
    assertEquals(Text.of(new byte[] {0, 0x3c}), file.as(new Field("c0", BINARY)).values().get(0));
  }

  @Test
  public void namesWhatItDoesNotSupport() throws IOException {
    ColumnCryptoMetaData key =
        ColumnCryptoMetaData.ENCRYPTION_WITH_FOOTER_KEY(new EncryptionWithFooterKey());
    assertUnsupported(
        edit(word(), (footer, index) -> chunk(footer).setCrypto_metadata(key)), "encrypted");
    assertUnsupported(
        edit(
            word(),
            (footer, index) ->
                footer.schema.get(1).setConverted_type(ConvertedType.DECIMAL).setPrecision(76)),
        "76");
    assertUnsupported(replace(word(), "PAR1", "PARE"), "encrypted");
    // The column's path, and then its codec, which becomes number 60.
    assertUnsupported(replace(word(), "\2c0\25\0", "\2c0\25\170"), "a codec");
    // The page's count of values, and then its encoding.
    assertUnsupported(replace(word(), "\25\2\25\0\25\6", "\25\2\25\170\25\6"), "an encoding");
  }

  private static void assertUnsupported(SampleFile file, String what) {
    String detail = assertThrows(SkepException.class, file::read).detail();
    assertTrue(detail, detail.contains(what) && !detail.contains("corrupt"));
  }

  private static SampleFile replace(SampleFile file, String from, String to) throws IOException {
    Files.writeString(
        file.path(), Files.readString(file.path(), ISO_8859_1).replace(from, to), ISO_8859_1);
    return file;
  }

  private static ColumnIndex markNull(ColumnIndex index, long count) {
    index.null_pages.set(1, true);
    index.null_counts.set(1, count);
    index.min_values.set(1, NOTHING);
    index.max_values.set(1, NOTHING);
    return index;
  }

  private static SampleFile writtenBy(SampleFile file, String writer) throws IOException {
    return edit(file, (footer, index) -> footer.setCreated_by(writer));
  }

  /** Appends a changed column index and footer to a file of one chunk. */
  private static SampleFile edit(SampleFile file, BiConsumer<FileMetaData, ColumnIndex> change)
      throws IOException {
    byte[] bytes = Files.readAllBytes(file.path());
    int size = Bytes.halfWord(bytes, bytes.length - 8);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(bytes, bytes.length - 8 - size, size));
    ColumnChunk chunk = chunk(footer);
    ColumnIndex index =
        Util.readColumnIndex(
            new ByteArrayInputStream(
                bytes, (int) chunk.column_index_offset, chunk.column_index_length));
    change.accept(footer, index);
    ByteBuilder out = new ByteBuilder();
    out.write(bytes);
    Util.writeColumnIndex(index, out);
    chunk.setColumn_index_offset(bytes.length).setColumn_index_length(out.size() - bytes.length);
    int start = out.size();
    Util.writeFileMetaData(footer, out);
    out.writeLittleEndian(out.size() - start, Integer.BYTES);
    out.write(Footer.MAGIC);
    Files.write(file.path(), out.toByteArray());
    return file;
  }

  private static ColumnChunk chunk(FileMetaData footer) {
    return footer.row_groups.get(0).columns.get(0);
  }

  private static Statistics statistics(FileMetaData footer) {
    return chunk(footer).meta_data.statistics;
  }

  /** Three pages, of which the second holds {@link #WANTED}. */
  private SampleFile numbers() throws IOException {
    return column(INT, IntStream.range(0, 12_000).boxed());
  }

  private SampleFile word() throws IOException {
    return column(STRING, Stream.of(Text.of("word")));
  }

  private SampleFile column(DataType type, Stream<?> values) throws IOException {
    return new SampleFile(
            new ParquetFormat(), folder.newFile().toPath(), Samples.schema(List.of(type)), Map.of())
        .write(values.map(Collections::<Object>singletonList).toList());
  }
}
