package dev.skep.exec.operator;

import static dev.skep.exec.function.WindowFrame.UNBOUNDED_FOLLOWING;
import static dev.skep.exec.function.WindowFrame.UNBOUNDED_PRECEDING;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.WindowFrame;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.function.WindowFunction.Aggregated;
import dev.skep.exec.function.WindowFunction.Analytic;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.vector.Batch;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Rows are (partition, order key, int value, a small positive int, int default). */
public class WindowStepTest {
  private static final List<DataType> KEY_TYPES =
      List.of(
          PrimitiveType.INT,
          PrimitiveType.BIGINT,
          PrimitiveType.DOUBLE,
          PrimitiveType.DATE,
          PrimitiveType.TIMESTAMP,
          PrimitiveType.STRING,
          new DecimalType(10, 1),
          new DecimalType(38, 1));
  private static final long[] OFFSETS = {-700, -20, -3, -1, 0, 0, 1, 2, 15, 1200};
  private static final int KEY = 1;
  private static final int VALUE = 2;
  private static final int SMALL = 3;
  private static final int DEFAULT = 4;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** A polynomial hash of the values, which tells any other rows or order apart. */
  private record Digest(String name, boolean ordered) implements AggregateFunction {
    static long added;

    @Override
    public List<DataType> argumentTypes() {
      return List.of(PrimitiveType.INT);
    }

    @Override
    public DataType resultType() {
      return PrimitiveType.BIGINT;
    }

    @Override
    public DataType partialType() {
      return new ArrayType(PrimitiveType.BIGINT);
    }

    @Override
    public Supplier<Accumulator> accumulators(CallSite site) {
      return this::accumulator;
    }

    Accumulator accumulator() {
      return new Accumulator() {
        private long hash;
        private long power = 1;

        @Override
        public void add(Object[] arguments) {
          added++;
          long value = arguments[0] == null ? 7 : (int) arguments[0] * 1009L + 1;
          if (name.equals("count")) {
            value = arguments[0] == null ? 0 : 1;
          }
          merge(List.of(value, ordered ? 31L : 1L));
        }

        @Override
        public void merge(Object partial) {
          List<?> state = (List<?>) partial;
          hash = hash * (long) state.get(1) + (long) state.get(0);
          power *= (long) state.get(1);
        }

        @Override
        public Object partial() {
          return List.of(hash, power);
        }

        @Override
        public Object result() {
          return hash;
        }
      };
    }
  }

  @Test
  public void smallPartitionsAgreeWithTheDefinitions() {
    for (int seed = 0; seed < 400; seed++) {
      check(seed, seed % 50, 4);
    }
  }

  @Test
  public void partitionsAcrossPagesAgreeWithTheDefinitions() {
    for (int seed = 0; seed < 6; seed++) {
      check(seed, 2 * Batch.ROWS + seed, seed < 4 ? 2 : 300);
    }
  }

  @Test
  public void framesTakeLinearWorkInAPartitionLargerThanMemory() {
    List<DataType> types = List.of(PrimitiveType.INT);
    List<List<Object>> rows = IntStream.range(0, 30_000).mapToObj(i -> List.<Object>of(i)).toList();
    for (WindowFrame frame :
        List.of(
            new WindowFrame(false, UNBOUNDED_PRECEDING, 0),
            new WindowFrame(false, 0, UNBOUNDED_FOLLOWING),
            new WindowFrame(true, -5000, 5000))) {
      Trial trial = new Trial(0, folder.getRoot().toPath());
      trial.memory = 100_000;
      Aggregated digest = new Aggregated(new Digest("digest", true), false);
      List<WindowStep.Call> calls = List.of(call(digest, PrimitiveType.BIGINT, frame, false, 0));
      Digest.added = 0;
      trial.run(
          next -> new WindowStep(types, List.of(), SortColumn.grouping(List.of(0)), calls, next),
          types,
          rows);
      assertTrue(trial.spilled);
      assertTrue(frame + " added " + Digest.added, Digest.added <= 3L * rows.size());
    }
  }

  private void check(int seed, int count, int partitions) {
    Trial trial = new Trial(seed, folder.getRoot().toPath());
    DataType keyType = KEY_TYPES.get(trial.random.nextInt(KEY_TYPES.size()));
    DataType number = PrimitiveType.INT;
    List<DataType> types = List.of(number, keyType, number, number, number);
    SortColumn key = trial.key(KEY);
    List<List<Object>> rows = trial.source.rows(types, count);
    for (List<Object> row : rows) {
      row.set(0, trial.random.nextInt(partitions));
      row.set(SMALL, seed % 7 + 1);
    }
    rows.sort(Trial.comparator(List.of(new SortColumn(0, true, true), key)));
    List<WindowStep.Call> calls = calls(trial.random);
    List<List<Object>> output =
        trial.run(
            next -> new WindowStep(types, List.of(0), List.of(key), calls, next), types, rows);
    assertEquals(rows, output.stream().map(row -> row.subList(0, types.size())).toList());
    Map<Object, List<List<Object>>> byPartition =
        output.stream().collect(Collectors.groupingBy(row -> row.get(0)));
    for (List<List<Object>> partition : byPartition.values()) {
      for (int row = 0; row < partition.size(); row += partition.size() / 40 + 1) {
        for (int i = 0; i < calls.size(); i++) {
          assertEquals(
              "seed " + seed + ", row " + row + ", " + calls.get(i),
              expected(calls.get(i), partition, row, key),
              partition.get(row).get(types.size() + i));
        }
      }
    }
  }

  private static List<WindowStep.Call> calls(Random random) {
    List<WindowStep.Call> calls = new ArrayList<>();
    for (Analytic function : Analytic.values()) {
      DataType type = PrimitiveType.INT;
      calls.add(
          switch (function) {
            case PERCENT_RANK, CUME_DIST ->
                call(function, PrimitiveType.DOUBLE, frame(random), false);
            case NTILE -> call(function, type, frame(random), false, SMALL);
            case LEAD, LAG -> call(function, type, frame(random), false, VALUE, SMALL, DEFAULT);
            case FIRST_VALUE, LAST_VALUE ->
                call(function, type, frame(random), random.nextBoolean(), VALUE);
            default -> call(function, type, frame(random), false);
          });
    }
    Aggregated inOrder = new Aggregated(new Digest("digest", true), false);
    for (Aggregated function :
        List.of(
            inOrder,
            inOrder,
            inOrder,
            new Aggregated(new Digest("digest", false), true),
            new Aggregated(new Digest("count", false), true))) {
      calls.add(call(function, PrimitiveType.BIGINT, frame(random), false, VALUE));
    }
    return calls;
  }

  private static WindowStep.Call call(
      WindowFunction function,
      DataType type,
      WindowFrame frame,
      boolean ignoreNulls,
      Integer... arguments) {
    return new WindowStep.Call(function, List.of(arguments), Map.of(), type, frame, ignoreNulls);
  }

  private static WindowFrame frame(Random random) {
    long a = OFFSETS[random.nextInt(OFFSETS.length)];
    long b = OFFSETS[random.nextInt(OFFSETS.length)];
    return new WindowFrame(
        random.nextBoolean(),
        random.nextInt(4) == 0 ? UNBOUNDED_PRECEDING : Math.min(a, b),
        random.nextInt(4) == 0 ? UNBOUNDED_FOLLOWING : Math.max(a, b));
  }

  private static Object expected(
      WindowStep.Call call, List<List<Object>> rows, int row, SortColumn key) {
    if (call.function() instanceof Aggregated aggregated) {
      Stream<Object> values = inFrame(call, rows, row, key);
      if (aggregated.function().name().equals("count")) {
        return values.filter(Objects::nonNull).distinct().count();
      }
      Accumulator accumulator = ((Digest) aggregated.function()).accumulator();
      (aggregated.distinct() ? values.distinct() : values)
          .forEach(value -> accumulator.add(new Object[] {value}));
      return accumulator.result();
    }
    Comparator<List<Object>> order = Trial.comparator(List.of(key));
    List<Object> current = rows.get(row);
    List<List<Object>> before = rows.stream().filter(r -> order.compare(r, current) < 0).toList();
    int small = (int) current.get(SMALL);
    return switch ((Analytic) call.function()) {
      case ROW_NUMBER -> row + 1;
      case RANK -> before.size() + 1;
      case DENSE_RANK ->
          before.stream().collect(Collectors.toCollection(() -> new TreeSet<>(order))).size() + 1;
      case PERCENT_RANK -> rows.size() == 1 ? 0.0 : before.size() / (rows.size() - 1.0);
      case CUME_DIST ->
          (double) rows.stream().filter(r -> order.compare(r, current) <= 0).count() / rows.size();
      case NTILE -> IntStream.range(0, rows.size()).map(i -> i % small + 1).sorted().toArray()[row];
      case LEAD ->
          row + small < rows.size() ? rows.get(row + small).get(VALUE) : current.get(DEFAULT);
      case LAG -> row >= small ? rows.get(row - small).get(VALUE) : current.get(DEFAULT);
      case FIRST_VALUE, LAST_VALUE -> {
        List<Object> values = inFrame(call, rows, row, key).toList();
        boolean first = call.function().equals(Analytic.FIRST_VALUE);
        yield values.isEmpty() ? null : values.get(first ? 0 : values.size() - 1);
      }
    };
  }

  private static Stream<Object> inFrame(
      WindowStep.Call call, List<List<Object>> rows, int row, SortColumn key) {
    WindowFrame frame = call.frame();
    return IntStream.range(0, rows.size())
        .filter(
            other ->
                frame.range()
                    ? inRange(frame, rows.get(row), rows.get(other), key)
                    : other - row >= frame.start() && other - row <= frame.end())
        .mapToObj(other -> rows.get(other).get(VALUE))
        .filter(value -> value != null || !call.ignoreNulls());
  }

  private static boolean inRange(
      WindowFrame frame, List<Object> current, List<Object> other, SortColumn key) {
    int order = Trial.comparator(List.of(key)).compare(other, current);
    BigDecimal from = measure(current.get(KEY));
    BigDecimal to = measure(other.get(KEY));
    double distance =
        from == null || to == null
            ? order * 1e9
            : to.subtract(from).doubleValue() * (key.ascending() ? 1 : -1);
    if (current.get(KEY) instanceof BigDecimal) {
      distance -= distance % 1;
    }
    boolean started =
        frame.start() == UNBOUNDED_PRECEDING
            || (frame.start() == 0
                ? order >= 0
                : frame.start() < 0
                    ? distance >= (double) frame.start()
                    : distance > (double) frame.start());
    boolean notEnded =
        frame.end() == UNBOUNDED_FOLLOWING
            || ((frame.end() == 0 || current.get(KEY) == null)
                ? order <= 0
                : frame.end() > 0
                    ? distance <= (double) frame.end()
                    : distance < (double) frame.end());
    return started && notEnded;
  }

  /** Null for a key that has no distance from others. */
  private static BigDecimal measure(Object key) {
    if (key instanceof LocalDateTime) {
      return BigDecimal.valueOf(Boxing.high(key));
    } else if (key instanceof LocalDate date) {
      return BigDecimal.valueOf(date.toEpochDay());
    }
    return key instanceof Number number && Double.isFinite(number.doubleValue())
        ? new BigDecimal(key.toString())
        : null;
  }
}
