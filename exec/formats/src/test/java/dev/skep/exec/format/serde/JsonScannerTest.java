package dev.skep.exec.format.serde;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.Origin;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.function.document.JsonIndex;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

/** Scanning must give Jackson's rows, warnings and errors, for sound and for damaged lines. */
public class JsonScannerTest {
  private static final List<DataType> TYPES =
      List.of(
          PrimitiveType.BOOLEAN,
          PrimitiveType.TINYINT,
          PrimitiveType.INT,
          PrimitiveType.BIGINT,
          PrimitiveType.FLOAT,
          PrimitiveType.DOUBLE,
          PrimitiveType.STRING,
          PrimitiveType.BINARY,
          PrimitiveType.DATE,
          PrimitiveType.TIMESTAMP,
          new DecimalType(5, 2),
          new CharType(3),
          new VarcharType(3));
  private static final List<String> KEYS = List.of("a", "a", "A", "é", "É", "b", "0", "\\u0061");
  private static final List<String> SCALARS =
      List.of(
          """
          0;-0;-0.0;12;-7;300;1.50;0.1;1e3;-2.5E-2;1e999;1e-999;9007199254740993;\
          9223372036854775807;-9223372036854775808;9223372036854775808;\
          123456789012345678901234567890;true;false;null;"";"12";" true ";"2024-02-29";\
          "2024-02-29 01:02:03";"YWI=";"text of more than a word";"北京 😀";\
          "q\\"\\n\\u00e9\\/";"\\ud800";"\\q";"\t"\
          """
              .split(";"));
  private static final byte[] DAMAGE = {
    '"', '\\', ',', ':', '}', ']', '0', '-', '.', 'e', 'u', ' ', 0, (byte) 0x80, (byte) 0xed
  };

  private final Random random = new Random(1);

  @Test
  public void readsEachScalarAsEachType() {
    for (DataType type : TYPES) {
      for (String scalar : SCALARS) {
        compare(Text.of("{\"a\":" + scalar + "}"), type, type);
      }
    }
  }

  @Test
  public void agreesOnRandomLines() {
    JsonIndex index = new JsonIndex();
    int scanned = 0;
    for (int i = 0; i < 15_000; i++) {
      Text line = Text.of(object(2) + pick(List.of("", "", "", " ", ",", " x")));
      if (i % 3 == 0) {
        line.bytes()[random.nextInt(line.length())] = DAMAGE[random.nextInt(DAMAGE.length)];
      }
      compare(line, type(2), type(1));
      index.load(line);
      scanned += index.isStandard() ? 1 : 0;
    }
    assertTrue("too few were scanned: " + scanned, scanned > 3_000);
  }

  private static void compare(Text line, DataType first, DataType second) {
    List<Field> schema =
        List.of(new Field("b", PrimitiveType.INT), new Field("a", first), new Field("é", second));
    ReadRequest request =
        new ReadRequest(new StorageFormat("", "", "", Map.of()), schema, List.of(1, 2), List.of());
    assertEquals(line + " as " + schema, read(line, request, false), read(line, request, true));
  }

  /** The line comes twice, so that the second finds what the first left behind. */
  private static List<Object> read(Text line, ReadRequest request, boolean scans) {
    Records records = new Records(new Origin("file", "line", 0));
    records.data = Arrays.copyOf(line.bytes(), 2 * line.length() + Records.PADDING);
    System.arraycopy(line.bytes(), 0, records.data, line.length(), line.length());
    records.add(0, line.length());
    records.add(line.length(), 2 * line.length());
    List<Object> outcome = new ArrayList<>();
    try (TaskContext context = TaskContext.standalone(Settings.EMPTY)) {
      Batch batch = new JsonDecoder(request, context, scans).decode(records);
      for (int row = 0; row < batch.size(); row++) {
        outcome.add(Arrays.asList(batch.column(0).get(row), batch.column(1).get(row)));
      }
      outcome.add(context.warnings().list());
    } catch (SkepException e) {
      outcome.add(String.valueOf(e.getMessage()));
    }
    return outcome;
  }

  private DataType type(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(10)) {
      case 1 -> new ArrayType(type(depth - 1));
      case 2 -> new MapType(pick(TYPES), type(depth - 1));
      case 3 -> new StructType(List.of(new Field("a", type(depth - 1)), new Field("b", type(0))));
      case 4 -> new UnionType(List.of(type(0)));
      default -> pick(TYPES);
    };
  }

  private String object(int depth) {
    return several(
        () -> "\"" + pick(KEYS) + "\"" + pick(List.of(":", " : ")) + value(depth), "{", "}");
  }

  private String value(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(4)) {
      case 2 -> object(depth - 1);
      case 3 -> several(() -> value(depth - 1), "[", "]");
      default -> pick(SCALARS);
    };
  }

  private String several(Supplier<String> part, String open, String close) {
    return Stream.generate(part)
        .limit(random.nextInt(4))
        .collect(Collectors.joining(pick(List.of(",", ", ")), open, close));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
