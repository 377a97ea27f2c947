package dev.skep.compiler.stage;

import dev.skep.compiler.codegen.Pipeline;
import dev.skep.compiler.codegen.ProjectOperator;
import dev.skep.compiler.stage.Fragment.Feed;
import dev.skep.compiler.stage.Fragment.Maps;
import dev.skep.compiler.stage.Fragment.Shuffled;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.exec.job.JobSettings;
import dev.skep.exec.operator.SortColumn;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.HashPartitioner;
import dev.skep.exec.shuffle.Partitioner;
import dev.skep.exec.shuffle.RangePartitioner;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.SortKey;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Brings a fragment's rows into the distribution that the next operator needs, as cheaply as can
 * be. An {@code Operator} parameter is the logical operator whose size the rows have.
 */
record Exchanges(Jobs jobs, Estimator estimator, Settings settings) {
  /** A range-partitioned sort costs a pass more than a plain one, so it takes this much to pay. */
  private static final int SORT_FACTOR = 8;

  /** Adds the columns that are not there yet. */
  static Fragment compute(Fragment input, List<Assignment> assignments) {
    List<Assignment> added =
        assignments.stream().filter(assignment -> !assignment.isIdentity()).toList();
    return added.isEmpty()
        ? input
        : input
            .then(new ProjectOperator(added))
            .distributed(input.distribution().renamed(assignments));
  }

  /** An assignment of each expression to a column; a column is its own. */
  static List<Assignment> asColumns(List<? extends Expression> expressions) {
    return expressions.stream()
        .map(
            value ->
                value instanceof Column column
                    ? Assignment.identity(column)
                    : Assignment.fresh("key", value))
        .toList();
  }

  /** Runs a fragment now. */
  Stored store(Fragment input, Operator node) {
    return store(input, node.output(), List.of(), node);
  }

  /** Runs a fragment now, sampling some of its columns on the way. */
  Stored store(Fragment input, List<Column> columns, List<Column> sampled, Operator node) {
    return jobs.store(input, columns, sampled, (long) estimator.rows(node), bytes(node));
  }

  /** The fragment as map pipelines, after running its job if that has a shuffle. */
  Maps maps(Fragment input, List<Column> columns, Operator node) {
    return input instanceof Maps maps && !maps.distribution().isSingle()
        ? maps
        : store(input, columns, List.of(), node).read();
  }

  /** Gives a small input to one task, which then needs no shuffle. */
  Fragment singleIfSmall(Fragment input, Operator node) {
    boolean small =
        input instanceof Maps maps
            && maps.branches().size() == 1
            && !maps.distribution().isSingle()
            && isSmall(maps.weight(), 1)
            && isSmall(bytes(node), SORT_FACTOR);
    return small ? input.distributed(Distribution.SINGLE) : input;
  }

  /** Rows with equal keys in one task; without keys, all rows. */
  Fragment groupBy(Fragment input, List<Column> columns, List<Column> keys, Operator node) {
    if (input.distribution().groups(keys)) {
      return input;
    } else if (keys.isEmpty()) {
      return gather(input, columns, node, Demand.NONE);
    }
    Maps maps = maps(input, columns, node);
    if (maps != input && isSmall(maps.weight(), 1)) {
      return maps.distributed(Distribution.SINGLE);
    }
    Feed feed =
        new Feed(maps, columns, new HashPartitioner(places(keys, columns), 0), "by " + keys);
    return shuffle(
        List.of(feed),
        maps == input ? bytes(node) : maps.weight(),
        Distribution.hashed(List.of(keys)));
  }

  /** All rows in one task, in the order of the tasks that made them. */
  Fragment gather(Fragment input, List<Column> columns, Operator node, Demand demand) {
    if (input.distribution().isSingle()) {
      return input;
    } else if (input instanceof Maps maps && !(demand.result() && jobs.distributed())) {
      return shuffle(
          List.of(new Feed(maps, columns, new HashPartitioner(List.of(), 0), "to one task")),
          bytes(node),
          Distribution.SINGLE);
    }
    return single(store(input, columns, List.of(), node), demand);
  }

  /** Tasks whose sorted outputs, one after the other, are in order. */
  Fragment rangeBy(Fragment input, List<SortKey> keys, Operator node, Demand demand) {
    if (input.distribution().isSingle()
        || demand.limited()
        || (input instanceof Maps && isSmall(bytes(node), SORT_FACTOR))) {
      return gather(input, node.output(), node, demand);
    }
    List<Column> keyColumns = keys.stream().map(SortKey::column).toList();
    Stored stored = store(input, node.output(), keyColumns, node);
    if (isSmall(stored.dataset().bytes(), SORT_FACTOR)) {
      return single(stored, demand);
    }
    List<DataType> types = Column.types(keyColumns);
    List<SortColumn> order =
        IntStream.range(0, keys.size())
            .mapToObj(i -> new SortColumn(i, keys.get(i).ascending(), keys.get(i).nullsFirst()))
            .toList();
    Partitioner ranges =
        new RangePartitioner(
            places(keyColumns, stored.columns()),
            types,
            order,
            new Samples(types, stored.samples()).rangeBounds(order));
    return shuffle(
        List.of(new Feed(stored.read(), stored.columns(), ranges, "by range of " + keys)),
        stored.dataset().bytes(),
        Distribution.ARBITRARY);
  }

  /** A shuffle whose reduce pipeline reads the last feed. */
  Shuffled shuffle(List<Feed> feeds, long bytes, Distribution distribution) {
    int tasks =
        distribution.isSingle() ? 1 : (int) Math.max(0, settings.get(JobSettings.REDUCE_TASKS));
    return new Shuffled(
        feeds, tasks, bytes, Pipeline.of(feeds.get(feeds.size() - 1).columns()), distribution);
  }

  long bytes(Operator node) {
    return (long) Math.min(estimator.bytes(node), Long.MAX_VALUE / 1024.0);
  }

  /** Whether an operator's rows are few enough for one task to sort. */
  boolean sortsInOneTask(Operator node) {
    return isSmall(bytes(node), SORT_FACTOR);
  }

  static List<Integer> places(List<Column> wanted, List<Column> columns) {
    return wanted.stream().map(columns::indexOf).toList();
  }

  private static Fragment single(Stored stored, Demand demand) {
    return stored
        .read()
        .distributed(demand.result() ? Distribution.IN_CLIENT : Distribution.SINGLE);
  }

  private boolean isSmall(long bytes, int factor) {
    return settings.get(JobSettings.REDUCE_TASKS) <= 1
        && bytes < factor * settings.get(StageSettings.SINGLE_TASK_BYTES);
  }
}
