package dev.skep.exec.operator;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.RandomRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** One seeded run of a step over random rows. Every other seed spills. */
final class Trial {
  final Random random;
  final RandomRows source;
  boolean alwaysSpill;
  long memory = 1L << 30;
  boolean spilled;
  private final Path folder;

  Trial(int seed, Path folder) {
    this.random = new Random(seed * 7919L);
    this.source = new RandomRows(random);
    this.alwaysSpill = seed % 2 == 1;
    this.folder = folder;
  }

  static Comparator<List<Object>> comparator(List<SortColumn> keys) {
    Comparator<List<Object>> all = Comparator.comparingInt(List::size);
    for (SortColumn key : keys) {
      Comparator<Object> values = (a, b) -> Values.compare(a, b) * (key.ascending() ? 1 : -1);
      all =
          all.thenComparing(
              row -> row.get(key.column()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return all;
  }

  SortColumn key(int column) {
    return new SortColumn(column, random.nextBoolean(), random.nextBoolean());
  }

  List<List<Object>> run(
      Function<Step, Step> before, List<DataType> types, List<List<Object>> rows) {
    List<List<Object>> output = new ArrayList<>();
    Step collect = context -> new ConsumingSink(batch -> output.addAll(RandomRows.toRows(batch)));
    try (TaskContext context = RandomRows.context(folder, alwaysSpill, memory)) {
      BatchSink sink = before.apply(collect).open(context);
      source.feed(types, rows, sink::accept);
      sink.finish();
      spilled = context.toReport().counters().containsKey(TaskContext.SPILLED_BYTES);
    }
    return output;
  }
}
