package dev.skep.compiler.stage.planner;

import dev.skep.compiler.codegen.ProjectOperator;
import dev.skep.compiler.stage.Partitioning;
import dev.skep.compiler.stage.Size;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageSettings;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.stage.VertexInput;
import dev.skep.compiler.stage.VertexInput.ShuffleRead;
import dev.skep.compiler.stage.VertexInput.StageRead;
import dev.skep.compiler.stage.VertexOutput.Materialize;
import dev.skep.compiler.stage.planner.Fragment.MapPhase;
import dev.skep.compiler.stage.planner.Fragment.OpenVertex;
import dev.skep.compiler.stage.planner.Fragment.ReducePhase;
import dev.skep.compiler.stage.planner.Fragment.ShuffleSide;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.exec.job.JobSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.HashPartitioner;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.SortKey;
import java.util.List;

/**
 * Brings a fragment's rows into the distribution that the next operator needs, as cheaply as can
 * be. An {@code Operator} parameter is the logical operator whose size the rows have.
 */
record Exchanges(
    StageGraphBuilder graph, Estimator estimator, Settings settings, Capacity capacity) {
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

  /** Ends a fragment's stage, and gives the input by which later stages read its rows. */
  StageRead materialize(Fragment input, List<Column> columns, Operator node) {
    return materialize(input, new Materialize(columns, List.of()), node);
  }

  /** The fragment as the map vertices of a new stage, if it cannot be those as it is. */
  MapPhase maps(Fragment input, List<Column> columns, Operator node) {
    return input instanceof MapPhase maps && !maps.distribution().isSingle()
        ? maps
        : MapPhase.of(materialize(input, columns, node));
  }

  /** Gives a small input to one task, which then needs no shuffle. */
  Fragment singleIfSmall(Fragment input, Operator node) {
    boolean small =
        input instanceof MapPhase maps
            && maps.vertices().size() == 1
            && !maps.distribution().isSingle()
            && sortsInOneTask(node)
            && isSmall(maps.weight(), 1);
    return small ? input.distributed(Distribution.SINGLE) : input;
  }

  /** Rows with equal keys in one task; without keys, all rows. */
  Fragment groupBy(Fragment input, List<Column> columns, List<Column> keys, Operator node) {
    if (input.distribution().groups(keys)) {
      return input.undivided();
    } else if (keys.isEmpty()) {
      return gather(input, columns, node, RequiredProperties.NONE);
    }
    MapPhase maps = maps(input, columns, node);
    if (maps != input && !capacity.pipes() && isSmall(maps.weight(), 1)) {
      return maps.distributed(Distribution.SINGLE);
    }
    Partitioning hashed =
        new Partitioning.ByValue(new HashPartitioner(places(keys, columns), 0), "by " + keys);
    return shuffle(
        List.of(new ShuffleSide(maps, columns, hashed)),
        maps == input ? Size.of(bytes(node)) : maps.weight(),
        Distribution.hashed(List.of(keys)));
  }

  /** All rows in one task, in the order of the tasks that made them. */
  Fragment gather(
      Fragment input, List<Column> columns, Operator node, RequiredProperties required) {
    if (input.distribution().isSingle()) {
      return input;
    } else if (input instanceof MapPhase maps && !(required.result() && capacity.distributed())) {
      Partitioning one = new Partitioning.ByValue(new HashPartitioner(List.of(), 0), "to one task");
      return shuffle(
          List.of(new ShuffleSide(maps, columns, one)), Size.of(bytes(node)), Distribution.SINGLE);
    }
    return single(materialize(input, columns, node), required);
  }

  /** Tasks whose sorted outputs, one after the other, are in order. */
  Fragment rangeBy(Fragment input, List<SortKey> keys, Operator node, RequiredProperties required) {
    if (input.distribution().isSingle()
        || required.limited()
        || (input instanceof MapPhase && sortsInOneTask(node))) {
      return gather(input, node.output(), node, required);
    }
    List<Column> sampled = keys.stream().map(SortKey::column).toList();
    StageRead rows = materialize(input, new Materialize(node.output(), sampled), node);
    if (isSmall(rows.weight(), SORT_FACTOR)) {
      return single(rows, required);
    }
    ShuffleSide side =
        new ShuffleSide(MapPhase.of(rows), rows.columns(), new Partitioning.ByRange(rows, keys));
    return shuffle(List.of(side), rows.weight(), Distribution.ARBITRARY);
  }

  /** A shuffle whose reduce vertex reads the last side. */
  ReducePhase shuffle(List<ShuffleSide> sides, Size size, Distribution distribution) {
    int tasks =
        distribution.isSingle() ? 1 : (int) Math.max(0, settings.get(JobSettings.REDUCE_TASKS));
    VertexInput input = new ShuffleRead(sides.get(sides.size() - 1).columns(), size);
    return new ReducePhase(
        sides, tasks, new OpenVertex(input, List.of(), List.of()), distribution, false);
  }

  long bytes(Operator node) {
    return (long) Math.min(estimator.bytes(node), Long.MAX_VALUE / 1024.0);
  }

  /** Whether an operator's rows are few enough for one task to sort. */
  boolean sortsInOneTask(Operator node) {
    return isSmall(Size.of(bytes(node)), SORT_FACTOR);
  }

  static List<Integer> places(List<Column> wanted, List<Column> columns) {
    return wanted.stream().map(columns::indexOf).toList();
  }

  private StageRead materialize(Fragment input, Materialize output, Operator node) {
    long rows = Math.max(1, (long) estimator.rows(node));
    StageId stage = graph.add(input, output, new StageStatistics(rows, bytes(node), List.of()));
    return new StageRead(stage, output.columns());
  }

  private static Fragment single(StageRead rows, RequiredProperties required) {
    return MapPhase.of(rows)
        .distributed(required.result() ? Distribution.IN_CLIENT : Distribution.SINGLE);
  }

  private boolean isSmall(Size size, int factor) {
    long limit = factor * settings.get(StageSettings.SINGLE_TASK_BYTES);
    return settings.get(JobSettings.REDUCE_TASKS) <= 1
        && limit > 0
        && graph.test(size, bytes -> bytes < limit);
  }
}
