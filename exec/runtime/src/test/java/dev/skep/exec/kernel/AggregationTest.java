package dev.skep.exec.kernel;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.function.Argument;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupState;
import dev.skep.exec.hash.StateInput;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.BytesVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.Test;

/** Groups by a text and a bigint, and compares count(*) and max(text) with a plain map's. */
public class AggregationTest {
  private static final List<DataType> INPUT = List.of(STRING, BIGINT, STRING);
  private static final GroupLayout LAYOUT =
      new GroupLayout(List.of(STRING, BIGINT), List.of(state("count"), state("max", STRING)));
  private static final List<StateInput> INPUTS =
      List.of(
          new StateInput(List.of(), StateInput.NONE), new StateInput(List.of(2), StateInput.NONE));

  private final Random random = new Random(1);
  private final Map<List<?>, List<?>> expected = new HashMap<>();
  private final Map<List<?>, List<?>> actual = new HashMap<>();
  private int partialRows;

  @Test
  public void groupsKeysOfEveryLength() {
    check(60_000, row -> random.nextInt(9_000), false);
    assertEquals(expected.size(), partialRows);
  }

  @Test
  public void findsOldGroupsAfterTailsAndNullsAppear() {
    check(20_000, row -> row < 10_000 ? 1 + row % 7 : random.nextInt(200), false);
  }

  @Test
  public void keepsASmallTableForKeysThatComeInRuns() {
    check(150_000, row -> row / 3, true);
    assertTrue(partialRows < 51_000);
  }

  @Test
  public void passesOnRowsThatDoNotReduce() {
    check(80_000, row -> row < 40_000 ? row : random.nextInt(100), true);
    assertTrue(partialRows > 75_000);
  }

  private void check(int rows, IntUnaryOperator groupOfRow, boolean dictionary) {
    Step last = new FinalAggregation.Plan(LAYOUT, context -> new Results());
    Step counting =
        context ->
            new ForwardingSink(last.open(context)) {
              @Override
              public void accept(Batch batch) {
                partialRows += batch.size();
                next.accept(batch);
              }
            };
    BytesVector texts = new BytesVector(STRING, 1000);
    for (int entry = 0; entry < texts.capacity(); entry++) {
      texts.set(entry, textOf(entry));
    }
    try (TaskContext context = TaskContext.standalone(Settings.EMPTY)) {
      BatchSink sink =
          new PartialAggregation.Plan(LAYOUT, INPUTS, List.of(), false, counting).open(context);
      for (int from = 0; from < rows; from += 2000) {
        int[] groups = IntStream.range(from, from + 2000).map(groupOfRow).toArray();
        sink.accept(batchOf(groups, texts, dictionary));
      }
      sink.finish();
    }
    assertEquals(expected, actual);
  }

  private Batch batchOf(int[] groups, BytesVector texts, boolean dictionary) {
    Batch batch = Batch.allocate(INPUT, groups.length);
    int[] codes = Arrays.stream(groups).map(group -> group % texts.capacity()).toArray();
    for (int row = 0; row < groups.length; row++) {
      Object key = codes[row] == 99 ? null : texts.get(codes[row]);
      Long number = groups[row] / 100 == 1 ? null : Long.valueOf(groups[row] / 100);
      Text value = random.nextInt(3) == 0 ? null : textOf(random.nextInt(1000));
      batch.appendRow(Arrays.asList(key, number, value));
      expected.merge(Arrays.asList(key, number), Arrays.asList(1L, value), AggregationTest::merged);
    }
    if (dictionary) {
      BytesVector keys = (BytesVector) batch.column(0);
      keys.data = texts.data;
      keys.starts = texts.starts;
      keys.lengths = texts.lengths;
      keys.codes = codes;
    }
    return batch;
  }

  /** Zeros, of which one is changed, so that texts differ only in length or in one byte. */
  private static Text textOf(int number) {
    byte[] bytes = new byte[number % 25];
    if (number / 25 > 0 && bytes.length > 0) {
      bytes[number / 25 % bytes.length] = (byte) (0xff - number / 25 / bytes.length);
    }
    return Text.of(bytes);
  }

  private static List<?> merged(List<?> a, List<?> b) {
    Object greater = Values.compare(a.get(1), b.get(1)) > 0 ? a.get(1) : b.get(1);
    return Arrays.asList((Long) a.get(0) + (Long) b.get(0), greater);
  }

  private static GroupState state(String name, DataType... types) {
    List<Argument> arguments = Arrays.stream(types).map(Argument::of).toList();
    return GroupState.of(
        FunctionRegistry.builtIn().aggregate(name, arguments, Settings.EMPTY), Map.of());
  }

  private final class Results implements BatchSink {
    @Override
    public void accept(Batch batch) {
      for (int row = 0; row < batch.size(); row++) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < batch.width(); column++) {
          values.add(Values.retain(batch.column(column).get(row)));
        }
        assertNull(actual.put(values.subList(0, 2), values.subList(2, 4)));
      }
    }

    @Override
    public void finish() {}
  }
}
