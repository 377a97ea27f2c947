package dev.skep.exec.vector;

import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.value.Values;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded rows of boxed values, with many ties, NULLs and values at the edges of their types. */
public final class RandomRows {
  public static final List<DataType> TYPES =
      List.of(
          PrimitiveType.BOOLEAN,
          PrimitiveType.INT,
          PrimitiveType.BIGINT,
          PrimitiveType.FLOAT,
          PrimitiveType.DOUBLE,
          PrimitiveType.STRING,
          PrimitiveType.BINARY,
          PrimitiveType.DATE,
          PrimitiveType.TIMESTAMP,
          new DecimalType(10, 1),
          new DecimalType(38, 1),
          new ArrayType(PrimitiveType.STRING),
          new MapType(PrimitiveType.INT, new ArrayType(PrimitiveType.DOUBLE)),
          new StructType(
              List.of(
                  new Field("a", PrimitiveType.TIMESTAMP),
                  new Field(
                      "b", new UnionType(List.of(PrimitiveType.INT, PrimitiveType.STRING))))));

  private static final double[] ODD_DOUBLES = {
    -0.0, 0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  private final Random random;
  private final int spread;
  private final int nullPercent;

  public RandomRows(Random random) {
    this.random = random;
    this.spread = List.of(2, 10, 300, 1_000_000).get(random.nextInt(4));
    this.nullPercent = List.of(0, 5, 40).get(random.nextInt(3));
  }

  /** A context whose operators spill always, or else only beyond {@code memory} bytes. */
  public static TaskContext context(Path folder, boolean alwaysSpill, long memory) {
    Settings settings = Settings.EMPTY.with("skep.test.spill", String.valueOf(alwaysSpill));
    return new TaskContext(
        new TaskEnvironment(settings, new MemoryBudget(memory), () -> folder, () -> false), 0, "t");
  }

  public static Batch toBatch(List<DataType> types, List<List<Object>> rows) {
    Batch batch = Batch.allocate(types, 0);
    rows.forEach(batch::appendRow);
    return batch;
  }

  public static List<List<Object>> toRows(Batch batch) {
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      List<Object> values = new ArrayList<>();
      for (int i = 0; i < batch.width(); i++) {
        values.add(Values.retain(batch.column(i).get(row)));
      }
      rows.add(values);
    }
    return rows;
  }

  public DataType type() {
    return TYPES.get(random.nextInt(TYPES.size()));
  }

  public List<List<Object>> rows(List<DataType> types, int count) {
    return Stream.generate(() -> values(types)).limit(count).collect(Collectors.toList());
  }

  /** Lends the rows in batches of uneven sizes, all in one reused batch. */
  public void feed(List<DataType> types, List<List<Object>> rows, Consumer<Batch> sink) {
    Batch batch = Batch.allocate(types, 0);
    int largest = 2 + Math.max(rows.size() / 20, random.nextInt(rows.size() + 1) / 2);
    for (int from = 0; from < rows.size(); from += batch.size()) {
      batch.reset();
      rows.subList(from, Math.min(rows.size(), from + random.nextInt(largest)))
          .forEach(batch::appendRow);
      sink.accept(batch);
    }
  }

  private List<Object> values(List<DataType> types) {
    return types.stream().map(this::value).collect(Collectors.toList());
  }

  private Object value(DataType type) {
    int number = random.nextInt(spread) - spread / 2;
    boolean odd = random.nextInt(10) == 0;
    if (random.nextInt(100) < nullPercent) {
      return null;
    } else if (type instanceof DecimalType decimal) {
      BigDecimal value = BigDecimal.valueOf(number * 5L, decimal.scale());
      return odd && decimal.precision() > 30 ? value.multiply(BigDecimal.TEN.pow(19)) : value;
    } else if (type.isNested()) {
      return nested(type);
    }
    double real = odd ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)] : number / 2.0;
    return switch ((PrimitiveType) type) {
      case BOOLEAN -> number < 0;
      case INT -> number;
      case BIGINT -> odd ? Long.MAX_VALUE + number + 1 : (long) number;
      case FLOAT -> (float) real;
      case DOUBLE -> real;
      case DATE -> LocalDate.ofEpochDay(number);
      case TIMESTAMP ->
          LocalDateTime.ofEpochSecond(number, random.nextInt(2) * 500, ZoneOffset.UTC);
      case STRING -> Text.of("é".repeat(odd ? 70 : random.nextInt(2) * 3) + number);
      default -> Text.of(Arrays.copyOf(new byte[] {(byte) number}, random.nextInt(16)));
    };
  }

  private Object nested(DataType type) {
    if (type instanceof ArrayType array) {
      return values(Collections.nCopies(random.nextInt(3), array.element()));
    } else if (type instanceof StructType struct) {
      return values(struct.fields().stream().map(Field::type).toList());
    } else if (type instanceof MapType map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      rows(List.of(map.key(), map.value()), random.nextInt(3))
          .forEach(entry -> entries.put(entry.get(0), entry.get(1)));
      return entries;
    }
    int tag = random.nextInt(2);
    return new UnionValue(tag, value(((UnionType) type).alternatives().get(tag)));
  }
}
