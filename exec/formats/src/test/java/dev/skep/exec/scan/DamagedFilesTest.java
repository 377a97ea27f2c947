package dev.skep.exec.scan;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DATE;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.columnar.Samples;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.RandomRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/**
 * Cuts and mutates files of every format. Damage may go unseen where there is no checksum, but any
 * error names the file and shows nothing of Java. {@code -Dtrials=N} makes a longer run.
 */
@RunWith(Parameterized.class)
public class DamagedFilesTest {
  private static final int TRIALS = Integer.getInteger("trials", 60);
  private static final int ROWS = 60;
  private static final Pattern JAVA =
      Pattern.compile(
          "Exception|java\\.|[Oo]ut of bounds|[Ii]ndex -?\\d|: null|\\(null\\)|Cannot invoke");
  private static final List<Field> SCHEMA =
      Samples.schema(
          List.of(
              BIGINT,
              STRING,
              BOOLEAN,
              DOUBLE,
              DATE,
              TIMESTAMP,
              new DecimalType(9, 2),
              new MapType(STRING, INT),
              new StructType(List.of(new Field("tags", new ArrayType(STRING))))));

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final StorageFormat storage;
  private final Settings settings;
  private final FileFormat format;
  private Path path;
  private byte[] sound;

  public DamagedFilesTest(FormatDescriptor files, SerDeDescriptor serDe, String codec) {
    storage = files.with(serDe);
    format = Formats.of(storage);
    settings =
        new Settings(
            codec.isEmpty()
                ? Map.of("orc.compress", "NONE")
                : Map.of(
                    "hive.exec.compress.output", "true",
                    "mapred.output.compression.codec", codec,
                    "avro.output.codec", codec,
                    "orc.compress", codec,
                    "parquet.compression", codec));
  }

  @Parameterized.Parameters(name = "{0} {1} {2}")
  public static List<Object[]> formats() {
    List<Object[]> formats = new ArrayList<>();
    for (String codec : List.of("", "snappy")) {
      formats.add(new Object[] {FormatDescriptor.PARQUET, SerDeDescriptor.PARQUET, codec});
      formats.add(new Object[] {FormatDescriptor.ORC, SerDeDescriptor.ORC, codec});
      formats.add(new Object[] {FormatDescriptor.AVRO, SerDeDescriptor.AVRO, codec});
      formats.add(new Object[] {FormatDescriptor.RCFILE, SerDeDescriptor.BINARY_COLUMNAR, codec});
      formats.add(new Object[] {FormatDescriptor.SEQUENCE, SerDeDescriptor.LAZY_BINARY, codec});
    }
    formats.add(new Object[] {FormatDescriptor.ORC, SerDeDescriptor.ORC, "zstd"});
    formats.add(new Object[] {FormatDescriptor.RCFILE, SerDeDescriptor.TEXT_COLUMNAR, ""});
    formats.add(new Object[] {FormatDescriptor.TEXT, SerDeDescriptor.JSON, ""});
    formats.add(new Object[] {FormatDescriptor.TEXT, SerDeDescriptor.CSV, ""});
    for (String codec : List.of("", "gzip", "bzip2", "snappy", "lz4", "zstd", "deflate", "lzop")) {
      formats.add(new Object[] {FormatDescriptor.TEXT, SerDeDescriptor.DELIMITED, codec});
    }
    return formats;
  }

  @Before
  public void write() throws IOException {
    path = folder.getRoot().toPath().resolve("file" + format.extension(storage, settings));
    try (TaskContext context = TaskContext.standalone(settings)) {
      BatchSink sink = format.write(path.toString(), storage, SCHEMA, context);
      sink.accept(
          RandomRows.toBatch(
              SCHEMA.stream().map(Field::type).toList(), new Samples(4).rows(SCHEMA, ROWS)));
      sink.finish();
    }
    sound = Files.readAllBytes(path);
    assertEquals(ROWS, read(sound.length, List.of()));
  }

  @Test
  public void aFileThatShrankAfterItWasListedIsAnError() throws IOException {
    int lineEnd =
        IntStream.range(1, sound.length).filter(i -> sound[i - 1] == '\n').findFirst().orElse(1);
    for (int length : List.of(0, lineEnd, sound.length / 2, sound.length - 1)) {
      Files.write(path, Arrays.copyOf(sound, length));
      String detail =
          assertThrows(SkepException.class, () -> read(sound.length, List.of())).detail();
      assertTrue(detail, detail.contains("shorter than") && detail.contains(path.toString()));
    }
  }

  @Test
  public void errorsNameTheFileAndShowNoJava() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < TRIALS; trial++) {
      byte[] damaged = damage(random);
      Files.write(path, damaged);
      try {
        read(damaged.length, trial % 2 == 0 ? List.of() : List.of(new ColumnRange(0, 1L, null)));
      } catch (SkepException e) {
        assertEquals(e.detail(), ErrorCode.UNREADABLE_FILE, e.code());
        assertTrue(e.detail(), e.detail().contains(path.toString()));
        assertFalse(e.detail(), JAVA.matcher(e.detail()).find());
      }
    }
  }

  /** Half of the changes are near the ends, where the metadata lies. */
  private byte[] damage(Random random) {
    if (random.nextInt(8) == 0) {
      return Arrays.copyOf(sound, random.nextInt(sound.length));
    }
    byte[] damaged = sound.clone();
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int at = random.nextInt(random.nextBoolean() ? sound.length : sound.length / 6);
      at = random.nextBoolean() ? at : sound.length - 1 - at;
      switch (random.nextInt(3)) {
        case 0 -> damaged[at] ^= (byte) (1 << random.nextInt(8));
        case 1 -> damaged[at] = (byte) random.nextInt();
        default ->
            Arrays.fill(
                damaged,
                at,
                Math.min(sound.length, at + 4),
                (byte) (random.nextBoolean() ? 0xfe : 0x7f));
      }
    }
    return damaged;
  }

  private int read(long listedLength, List<ColumnRange> ranges) {
    List<Object> rows = new ArrayList<>();
    List<Integer> columns = IntStream.range(0, SCHEMA.size()).boxed().toList();
    try (TaskContext context = TaskContext.standalone(settings)) {
      format.read(
          new FileSplit(new FileEntry(path.toString(), listedLength, 0), 0, listedLength),
          new ReadRequest(storage, SCHEMA, columns, ranges),
          context,
          new BatchSink() {
            @Override
            public void accept(Batch batch) {
              rows.addAll(RandomRows.toRows(batch));
            }

            @Override
            public void finish() {}
          });
    }
    return rows.size();
  }
}
