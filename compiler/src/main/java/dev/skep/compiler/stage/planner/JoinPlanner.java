package dev.skep.compiler.stage.planner;

import dev.skep.compiler.codegen.GroupOperator;
import dev.skep.compiler.stage.BuildSide;
import dev.skep.compiler.stage.JoinFilter;
import dev.skep.compiler.stage.KeySamples;
import dev.skep.compiler.stage.Partitioning;
import dev.skep.compiler.stage.Size;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageSettings;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.stage.VertexInput.ConstantRows;
import dev.skep.compiler.stage.VertexInput.StageRead;
import dev.skep.compiler.stage.VertexOperator.BroadcastJoin;
import dev.skep.compiler.stage.VertexOutput.SampleKeys;
import dev.skep.compiler.stage.planner.Fragment.MapPhase;
import dev.skep.compiler.stage.planner.Fragment.ShuffleSide;
import dev.skep.compiler.stage.planner.HashJoin.Side;
import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.HashPartitioner;
import dev.skep.exec.type.Layout;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plans a join. The smaller side runs first and is measured, and its keys filter the scans of the
 * other. If the right side then proves small it is broadcast; if not, both are shuffled.
 */
final class JoinPlanner {
  /** Reading the left side first costs a pass over it, so it must be this much the smaller. */
  private static final int LEFT_FIRST_RATIO = 3;

  /** A side is worth measuring unless it is thought this much too large to broadcast. */
  private static final int DOUBT = 8;

  private static final int SIMILAR_ROWS_RATIO = 3;
  private static final long UNCACHED_BYTES = 64 << 20;

  private static final int WIDE_COLUMNS = 4;
  private static final int MANY_ROWS = 100_000;
  private static final int MANY_REPEATS = 20;

  private static final long MAX_CLUSTER_BROADCAST_BYTES = 64 << 20;
  private static final long MAX_BROADCAST_BYTES = 1 << 30;

  private final BiFunction<Operator, RequiredProperties, Fragment> planner;
  private final StageGraphBuilder graph;
  private final Exchanges exchanges;
  private final Settings settings;
  private final boolean distributed;
  private final long broadcastLimit;

  /**
   * A side that can be read more than once, by map tasks or whole.
   *
   * @param size as a hash table, from the statistics of {@code stages}
   * @param stages the one that materializes it; none if each task reads a small table itself
   */
  private record PreparedSide(
      MapPhase maps,
      BuildSide whole,
      List<StageId> stages,
      ToLongFunction<Function<StageId, StageStatistics>> size) {}

  JoinPlanner(BiFunction<Operator, RequiredProperties, Fragment> planner, Exchanges exchanges) {
    this.planner = planner;
    this.graph = exchanges.graph();
    this.distributed = exchanges.capacity().distributed();
    this.exchanges = exchanges;
    settings = exchanges.settings();
    long chosen = settings.get(StageSettings.BROADCAST_BYTES);
    long affordable =
        Math.min(
            exchanges.capacity().memoryBytes() / 8,
            distributed ? MAX_CLUSTER_BROADCAST_BYTES : MAX_BROADCAST_BYTES);
    broadcastLimit =
        !settings.get(StageSettings.BROADCAST_JOINS) ? -1 : chosen > 0 ? chosen : affordable;
  }

  Fragment plan(Join node, RequiredProperties required) {
    HashJoin join = HashJoin.of(node);
    boolean smallerLeft = bytes(join.left()) < bytes(join.right());
    if (join.kind() == Join.Kind.RIGHT || (smallerLeft && join.kind() == Join.Kind.INNER)) {
      join = join.swapped();
    }
    long smaller = Math.min(bytes(join.left()), bytes(join.right()));
    if (join.kind() == Join.Kind.FULL || smaller / DOUBT > broadcastLimit || broadcastLimit < 0) {
      HashJoin chosen =
          join.canSwap() && bytes(join.left()) < bytes(join.right()) ? join.swapped() : join;
      List<MapPhase> sides =
          graph.branches(
              Stream.of(chosen.left(), chosen.right())
                  .<Supplier<MapPhase>>map(
                      side -> () -> maps(side, plan(side, chosen.requiredOf(side, required))))
                  .toList());
      return shuffle(chosen, sides.get(0), sides.get(1));
    }
    boolean leftFirst =
        !join.nullSafe().isEmpty()
            && rows(join.left()) * LEFT_FIRST_RATIO < rows(join.right())
            && bytes(join.left()) / DOUBT <= broadcastLimit;
    return leftFirst ? leftFirst(join, required) : rightFirst(join, required);
  }

  private Fragment rightFirst(HashJoin join, RequiredProperties required) {
    PreparedSide right =
        prepare(join, join.right(), plan(join.right(), join.requiredOf(join.right(), required)));
    RequiredProperties ofLeft = join.requiredOf(join.left(), required);
    if (!join.kind().keepsUnmatchedLeft()) {
      if (isEmpty(right)) {
        List<Column> columns =
            Operator.concat(join.left().node().output(), join.right().node().output());
        return MapPhase.of(new ConstantRows(Rows.empty(columns)));
      }
      ofLeft = ofLeft.and(filters(join, right, join.left()));
    }
    Fragment left = plan(join.left(), ofLeft);
    return fitsBroadcast(right) && !missesCache(join, right)
        ? broadcast(join, left, right)
        : shuffle(join, maps(join.left(), left), right.maps());
  }

  private Fragment leftFirst(HashJoin join, RequiredProperties required) {
    PreparedSide left =
        prepare(join, join.left(), plan(join.left(), join.requiredOf(join.left(), required)));
    RequiredProperties ofRight =
        join.requiredOf(join.right(), required).and(filters(join, left, join.right()));
    if (join.kind() == Join.Kind.INNER && fitsBroadcast(left)) {
      return broadcast(join.swapped(), plan(join.right(), ofRight), left);
    }
    PreparedSide right =
        prepare(join, join.right(), withMatchesOnly(join, plan(join.right(), ofRight), left));
    if (fitsBroadcast(right)) {
      return broadcast(join, left.maps(), right);
    }
    return join.canSwap() && isSmaller(left, right)
        ? shuffle(join.swapped(), right.maps(), left.maps())
        : shuffle(join, left.maps(), right.maps());
  }

  /**
   * Filters test one key at a time, and so pass many rows that match no whole key. Where an outer
   * join's right rows are wide, as the target's are in MERGE, a semi join first drops those too.
   */
  private Fragment withMatchesOnly(HashJoin join, Fragment right, PreparedSide left) {
    int keys = join.nullSafe().size();
    boolean pays =
        join.kind() == Join.Kind.LEFT
            && keys > 1
            && join.right().columns().size() - keys >= WIDE_COLUMNS
            && settings.get(StageSettings.RUNTIME_FILTERS)
            && fitsBroadcast(left);
    HashJoin semi =
        new HashJoin(
            Join.Kind.SEMI,
            /* left= */ join.right(),
            /* right= */ join.left(),
            join.nullSafe(),
            Literal.TRUE,
            null);
    return pays ? broadcast(semi, right, left) : right;
  }

  private boolean isEmpty(PreparedSide side) {
    return side.stages().stream()
        .anyMatch(stage -> graph.choose(List.of(stage), known -> known.apply(stage).rows() == 0));
  }

  private boolean fitsBroadcast(PreparedSide side) {
    return graph.choose(side.stages(), known -> side.size().applyAsLong(known) <= broadcastLimit);
  }

  /**
   * Each probe for text misses the cache several times in a large table. Unless the other side is
   * far larger, it is cheaper to shuffle both in memory into tables that fit.
   */
  private boolean missesCache(HashJoin join, PreparedSide right) {
    return !distributed
        && !settings.isSet(StageSettings.BROADCAST_BYTES)
        && join.right().keyColumns().stream().anyMatch(key -> key.type().layout() == Layout.BYTES)
        && rows(join.left()) < SIMILAR_ROWS_RATIO * rows(join.right())
        && graph.choose(right.stages(), known -> right.size().applyAsLong(known) > UNCACHED_BYTES);
  }

  private boolean isSmaller(PreparedSide side, PreparedSide other) {
    return graph.choose(
        Operator.concat(side.stages(), other.stages()),
        known -> side.size().applyAsLong(known) < other.size().applyAsLong(known));
  }

  private Fragment plan(Side side, RequiredProperties required) {
    return Exchanges.compute(planner.apply(side.node(), required), side.keys());
  }

  private MapPhase maps(Side side, Fragment fragment) {
    return exchanges.maps(fragment, side.columns(), side.node());
  }

  /** Gives a side a stage, unless each of a cluster's tasks had better read the small table. */
  private PreparedSide prepare(HashJoin join, Side side, Fragment planned) {
    Fragment fragment = withFewerRepeats(join, side, planned);
    long smallTable = settings.get(StageSettings.SMALL_TABLE_BYTES);
    if (distributed
        && fragment instanceof MapPhase maps
        && bytes(side) <= broadcastLimit
        && isRepeatable(side.node())
        && graph.test(maps.weight(), weight -> weight <= smallTable)) {
      return new PreparedSide(
          maps, graph.buildSide(maps, side.columns()), List.of(), known -> bytes(side));
    }
    StageRead rows = exchanges.materialize(fragment, side.columns(), side.node());
    MapPhase maps = MapPhase.of(rows);
    return new PreparedSide(
        maps,
        graph.buildSide(maps, side.columns()),
        List.of(rows.stage()),
        known -> tableBytes(known.apply(rows.stage())));
  }

  /** Where a join asks only whether a key exists, each task drops the repeats that it sees. */
  private Fragment withFewerRepeats(HashJoin join, Side side, Fragment rows) {
    List<Column> keys = side.keyColumns();
    boolean pays =
        side == join.right()
            && !join.kind().outputsRight()
            && join.residual().equals(Literal.TRUE)
            && !keys.isEmpty()
            && keys.size() == side.node().output().size()
            && keys.containsAll(side.node().output())
            && rows(side) >= MANY_ROWS
            && exchanges.estimator().estimate(side.node()).groups(keys) * MANY_REPEATS
                <= rows(side);
    return pays
        ? rows.then(GroupOperator.partial(new Aggregate(keys, List.of(), side.node()), true))
            .distributed(rows.distribution().orderedBy(List.of()))
        : rows;
  }

  private static long tableBytes(StageStatistics rows) {
    return (long) (rows.bytes() + rows.rows() * (JoinTable.INDEX_BYTES_PER_ROW / 2.0));
  }

  private static boolean isRepeatable(Operator node) {
    return !node.anyMatch(
        each ->
            each instanceof Transform
                || !each.expressions().stream().allMatch(Expression::deterministic));
  }

  /** A filter on each of the target's keys, made of the other side's. */
  private RequiredProperties filters(HashJoin join, PreparedSide source, Side target) {
    List<JoinFilter> filters = new ArrayList<>();
    for (int i = 0; i < join.nullSafe().size(); i++) {
      Optional<Column> column = RequiredProperties.sameValues(target.keys().get(i).value());
      if (column.isPresent() && !join.nullSafe().get(i)) {
        filters.add(new JoinFilter(column.get(), source.whole(), i));
      }
    }
    boolean affordable =
        !filters.isEmpty()
            && settings.get(StageSettings.RUNTIME_FILTERS)
            && (!distributed || fitsBroadcast(source));
    return RequiredProperties.of(affordable ? filters : List.of());
  }

  private static Fragment broadcast(HashJoin join, Fragment left, PreparedSide right) {
    return left.then(new BroadcastJoin(join.probe(), right.whole()));
  }

  private Fragment shuffle(HashJoin join, MapPhase left, MapPhase right) {
    List<Column> leftKeys = join.left().keyColumns();
    Set<Long> hot =
        leftKeys.isEmpty() || join.kind().keepsUnmatchedRight()
            ? Set.of()
            : hotKeys(left, leftKeys);
    List<ShuffleSide> sides =
        List.of(hashed(join.right(), right, hot, true), hashed(join.left(), left, hot, false));
    List<List<Column>> hashedBy = new ArrayList<>();
    if (hot.isEmpty() && !join.kind().keepsUnmatchedRight()) {
      hashedBy.add(leftKeys);
    }
    if (hot.isEmpty() && !join.kind().keepsUnmatchedLeft() && join.kind().outputsRight()) {
      hashedBy.add(join.right().keyColumns());
    }
    Distribution distribution =
        leftKeys.isEmpty() ? Distribution.SINGLE : Distribution.hashed(hashedBy);
    return exchanges
        .shuffle(sides, Size.of(bytes(join.left()) + bytes(join.right())), distribution)
        .divisible(!leftKeys.isEmpty() && !join.kind().keepsUnmatchedRight())
        .then(join.probe());
  }

  /**
   * A large probe side is sampled first. Until that has run, no key is taken to be hot. Rows that
   * could be piped are not stored for this, since such a runner divides large partitions itself.
   */
  private Set<Long> hotKeys(MapPhase probe, List<Column> keys) {
    long large = settings.get(StageSettings.SKEW_CHECK_BYTES);
    boolean piped = exchanges.capacity().pipes() && !probe.weight().stages().isEmpty();
    if (piped || !graph.test(probe.weight(), weight -> weight >= large)) {
      return Set.of();
    }
    StageId sample = graph.add(probe.distributed(Distribution.ARBITRARY), new SampleKeys(keys));
    return graph.choose(
        List.of(sample),
        known -> new KeySamples(Column.types(keys), known.apply(sample).samples()).hotKeys());
  }

  private static ShuffleSide hashed(Side side, MapPhase maps, Set<Long> hot, boolean builds) {
    List<Integer> keys = IntStream.range(0, side.keys().size()).boxed().toList();
    String description =
        "by "
            + side.keyColumns()
            + (hot.isEmpty() ? "" : " splitting " + hot.size() + " hot keys")
            + (builds ? " to build" : " to probe");
    return new ShuffleSide(
        maps,
        side.columns(),
        new Partitioning.ByValue(new HashPartitioner(keys, 0, hot, builds), description));
  }

  private long bytes(Side side) {
    return exchanges.bytes(side.node());
  }

  private double rows(Side side) {
    return exchanges.estimator().rows(side.node());
  }
}
