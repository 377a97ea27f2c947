package dev.skep.exec.format.orc;

import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import com.google.protobuf.UnknownFieldSet;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.columnar.SampleFile;
import dev.skep.exec.format.columnar.Samples;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.orc.OrcProto.ColumnStatistics;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.PostScript;
import org.apache.orc.OrcProto.StringStatistics;
import org.apache.orc.OrcProto.Type;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The statistics that are written, and files whose footers say what other writers' do. */
public class OrcFooterTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void everyKindOfGroupHasTypedStatistics() throws IOException {
    ColumnStatistics nan = written(DOUBLE, 1.0, Double.NaN);
    assertTrue(nan.getDoubleStatistics().getMinimum() <= 1);
    assertTrue(nan.getDoubleStatistics().getMaximum() >= 1);
    assertTrue(Double.isNaN(nan.getDoubleStatistics().getSum()));
    assertTrue(written(DOUBLE, (Object) null).hasDoubleStatistics());
    assertTrue(written(STRING, (Object) null).hasStringStatistics());
    assertEquals(
        2,
        written(new ArrayType(INT), List.of(), List.of(1, 2))
            .getCollectionStatistics()
            .getMaxChildren());
  }

  @Test
  public void longStringsGetShortBounds() throws IOException {
    for (String piece : List.of("a", "ÿ", "€", "\177", "😀b", "\ud7ff")) {
      Text text = Text.of("x" + piece.repeat(2_000));
      StringStatistics bounds = written(STRING, text).getStringStatistics();
      assertTrue(bounds.getMinimumBytes().isValidUtf8() && bounds.getMaximumBytes().isValidUtf8());
      assertTrue(bounds.getSerializedSize() < 2_100);
      assertTrue(Text.of(bounds.getMinimum()).compareTo(text) < 0);
      assertTrue(Text.of(bounds.getMaximum()).compareTo(text) > 0);
    }
  }

  @Test
  public void keepsStripesWhoseStatisticsContradictThemselves() throws IOException {
    List<Consumer<ColumnStatistics.Builder>> faults =
        List.of(
            noValues -> noValues.setNumberOfValues(0).setHasNull(true),
            noneAtAll -> noneAtAll.setNumberOfValues(0).clearIntStatistics(),
            inverted -> inverted.getIntStatisticsBuilder().setMinimum(8),
            tooWide -> tooWide.getIntStatisticsBuilder().setMinimum(0).setMaximum(1L << 32));
    for (Consumer<ColumnStatistics.Builder> fault : faults) {
      SampleFile file =
          edit(column(INT, 7), (footer, end) -> fault.accept(footer.getStatisticsBuilder(1)));
      assertEquals(1, file.read(new ColumnRange(0, 7, 7)).size());
    }
  }

  @Test
  public void ignoresBoundsThatKnownFaultsSpoil() throws IOException {
    ColumnRange absent = new ColumnRange(0, 9, 9);
    assertEquals(0, column(INT, 7).read(absent).size());
    assertEquals(
        1, edit(column(INT, 7), (footer, end) -> end.setWriterVersion(0)).read(absent).size());
    SampleFile merged =
        edit(
            column(DOUBLE, 1.0, 5.0),
            (footer, end) ->
                footer
                    .getStatisticsBuilder(1)
                    .getDoubleStatisticsBuilder()
                    .setMaximum(1)
                    .setSum(Double.NaN));
    assertEquals(2, merged.read(new ColumnRange(0, 5.0, 5.0)).size());
    Text latin = Text.of(new byte[] {(byte) 0xfc});
    String replaced = latin.toString();
    SampleFile decoded =
        edit(
            column(STRING, latin),
            (footer, end) ->
                footer
                    .getStatisticsBuilder(1)
                    .getStringStatisticsBuilder()
                    .setMinimum(replaced)
                    .setMaximum(replaced));
    assertEquals(1, decoded.read(new ColumnRange(0, latin, latin)).size());
  }

  @Test
  public void namesWhatItDoesNotSupport() throws IOException {
    assertUnsupported(
        "encrypted",
        (footer, end) -> footer.getEncryptionBuilder().addVariantsBuilder().setRoot(1));
    assertUnsupported(
        "a codec",
        (footer, end) ->
            end.clearCompression().setUnknownFields(newer(PostScript.COMPRESSION_FIELD_NUMBER)));
    assertUnsupported(
        "a type",
        (footer, end) ->
            footer.getTypesBuilder(1).clearKind().setUnknownFields(newer(Type.KIND_FIELD_NUMBER)));
  }

  private void assertUnsupported(String what, BiConsumer<Footer.Builder, PostScript.Builder> change)
      throws IOException {
    String detail = assertThrows(SkepException.class, edit(column(INT, 7), change)::read).detail();
    assertTrue(detail, detail.contains(what) && detail.contains("not supported"));
  }

  private static UnknownFieldSet newer(int field) {
    return UnknownFieldSet.newBuilder().mergeVarintField(field, 99).build();
  }

  private ColumnStatistics written(DataType type, Object... values) throws IOException {
    ColumnStatistics.Builder found = ColumnStatistics.newBuilder();
    edit(column(type, values), (footer, end) -> found.mergeFrom(footer.getStatistics(1)));
    return found.build();
  }

  private static SampleFile edit(
      SampleFile file, BiConsumer<Footer.Builder, PostScript.Builder> change) throws IOException {
    byte[] bytes = Files.readAllBytes(file.path());
    int endLength = bytes[bytes.length - 1];
    int endStart = bytes.length - 1 - endLength;
    PostScript.Builder end = PostScript.newBuilder().mergeFrom(bytes, endStart, endLength);
    int footerStart = endStart - (int) end.getFooterLength();
    Footer.Builder footer =
        Footer.newBuilder().mergeFrom(bytes, footerStart, endStart - footerStart);
    change.accept(footer, end);
    ByteBuilder out = new ByteBuilder();
    out.write(bytes, 0, footerStart);
    out.write(footer.build().toByteArray());
    byte[] postScript = end.setFooterLength(out.size() - footerStart).build().toByteArray();
    out.write(postScript);
    out.write(postScript.length);
    Files.write(file.path(), out.toByteArray());
    return file;
  }

  private SampleFile column(DataType type, Object... values) throws IOException {
    return new SampleFile(
            new OrcFormat(),
            folder.newFile().toPath(),
            Samples.schema(List.of(type)),
            Map.of("orc.compress", "NONE"))
        .write(Arrays.stream(values).map(Collections::singletonList).toList());
  }
}
