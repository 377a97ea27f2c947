package dev.skep.exec.job;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.StoreStep;
import dev.skep.exec.task.Step;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.Test;

public class MapInputTest {
  private static final Step STEP = new StoreStep(List.of());

  private static List<Source> sources(int... rows) {
    return Arrays.stream(rows)
        .<Source>mapToObj(count -> new RowsSource(List.of(), Collections.nCopies(count, List.of())))
        .toList();
  }

  private static List<Integer> sourcesPerTask(MapInput input, long limit) {
    List<MapInput> tasks = input.divide(limit, Settings.EMPTY);
    assertEquals(input.sources(), tasks.stream().flatMap(task -> task.sources().stream()).toList());
    return tasks.stream().map(task -> task.sources().size()).toList();
  }

  @Test
  public void tasksAreEvenAndKeepTheOrder() {
    assertEquals(
        List.of(3, 3),
        sourcesPerTask(new MapInput(sources(10, 11, 12, 12, 11, 10), STEP, true), 400));
  }

  @Test
  public void anIndivisibleInputIsOneTask() {
    assertEquals(List.of(3), sourcesPerTask(new MapInput(sources(10, 10, 10), STEP, false), 1));
  }

  /** A global aggregate over an empty table still has to give its row. */
  @Test
  public void anInputWithoutSourcesIsOneTask() {
    assertEquals(List.of(0), sourcesPerTask(new MapInput(List.of(), STEP, true), 1));
  }
}
