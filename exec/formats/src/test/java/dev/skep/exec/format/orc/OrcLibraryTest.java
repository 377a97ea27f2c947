package dev.skep.exec.format.orc;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DATE;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static dev.skep.exec.type.PrimitiveType.TINYINT;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.columnar.SampleFile;
import dev.skep.exec.format.columnar.Samples;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.UnionType;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.Writer;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Exchanges files with ORC's own library, which copies a file that Skep wrote into a new one. */
public class OrcLibraryTest {
  private static final Configuration HADOOP = new Configuration(false);

  private static final List<Field> SCHEMA =
      Samples.schema(
          List.of(
              BOOLEAN,
              TINYINT,
              INT,
              BIGINT,
              DOUBLE,
              STRING,
              DATE,
              TIMESTAMP,
              new CharType(20),
              new DecimalType(12, 4),
              new DecimalType(38, 2),
              new ArrayType(BOOLEAN),
              new MapType(STRING, INT),
              new UnionType(List.of(INT, STRING))));

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void survivesACopyInEachVersionOfTheFormat() throws IOException {
    int seed = 0;
    for (OrcFile.Version version : List.of(OrcFile.Version.V_0_11, OrcFile.Version.V_0_12)) {
      List<List<Object>> rows = new Samples(seed).rows(SCHEMA, 21_000);
      CompressionKind codec = CompressionKind.valueOf(List.of("ZLIB", "SNAPPY").get(seed++));
      SampleFile original = file(SCHEMA).with("orc.compress", codec.name()).write(rows);
      copy(original, 0, version, codec).assertHolds(rows);
    }
  }

  @Test
  public void theLibraryFindsItsWayByTheIndex() throws IOException {
    List<List<Object>> rows = new Samples(9).rows(SCHEMA, 9_000);
    for (String codec : List.of("NONE", "ZSTD")) {
      SampleFile original =
          file(SCHEMA).with("orc.compress", codec).with("orc.row.index.stride", "1003").write(rows);
      copy(original, 7_100, OrcFile.Version.V_0_12, CompressionKind.LZ4)
          .assertHolds(rows.subList(7_100, rows.size()));
    }
  }

  @Test
  public void matchesColumnsByPositionUnlessToldOtherwise() throws IOException {
    SampleFile swapped =
        file(Samples.schema(List.of(INT, INT)))
            .write(List.of(List.of(1, 2)))
            .as(new Field("c1", INT), new Field("c0", INT));
    assertEquals(List.of(List.of(1, 2)), swapped.read());
    assertEquals(
        List.of(List.of(2, 1)), swapped.with("orc.force.positional.evolution", "false").read());
  }

  @Test
  public void readsSecondsAsATimeInTheCalendarOfTheFile() throws IOException {
    long seconds = LocalDateTime.of(1500, 1, 10, 0, 0).toEpochSecond(ZoneOffset.UTC);
    SampleFile file =
        file(Samples.schema(List.of(BIGINT)))
            .write(List.of(List.of(seconds), List.of(Long.MAX_VALUE / 1000)));
    assertEquals(
        Arrays.asList(LocalDateTime.of(1500, 1, 1, 0, 0), null),
        file.as(new Field("c0", TIMESTAMP)).values());
  }

  @Test
  public void refusesAFileOfEventsOutsideItsTable() throws IOException {
    List<Field> events =
        Stream.of(
                "operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row")
            .map(name -> new Field(name, INT))
            .toList();
    SampleFile file = file(events).write(List.of(List.of(0, 1, 2, 3, 4, 5)));
    assertTrue(assertThrows(SkepException.class, file::read).detail().contains("transactional"));
  }

  private SampleFile copy(
      SampleFile from, long firstRow, OrcFile.Version version, CompressionKind codec)
      throws IOException {
    SampleFile to = file(from.schema());
    try (Reader reader =
            OrcFile.createReader(
                hadoopPath(from), OrcFile.readerOptions(HADOOP).useUTCTimestamp(true));
        RecordReader rows = reader.rows();
        Writer writer =
            OrcFile.createWriter(
                hadoopPath(to),
                OrcFile.writerOptions(HADOOP)
                    .setSchema(reader.getSchema())
                    .useUTCTimestamp(true)
                    .overwrite(true)
                    .version(version)
                    .compress(codec)
                    .bufferSize(4_096)
                    .rowIndexStride(1_001))) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      rows.seekToRow(firstRow);
      while (rows.nextBatch(batch)) {
        writer.addRowBatch(batch);
      }
    }
    return to;
  }

  private static org.apache.hadoop.fs.Path hadoopPath(SampleFile file) {
    return new org.apache.hadoop.fs.Path(file.path().toUri());
  }

  private SampleFile file(List<Field> schema) throws IOException {
    return new SampleFile(new OrcFormat(), folder.newFile().toPath(), schema, Map.of());
  }
}
