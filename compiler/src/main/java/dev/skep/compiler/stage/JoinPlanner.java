package dev.skep.compiler.stage;

import dev.skep.compiler.stage.Fragment.Feed;
import dev.skep.compiler.stage.Fragment.Maps;
import dev.skep.compiler.stage.HashJoin.Side;
import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.job.Broadcast;
import dev.skep.exec.kernel.BroadcastKeys;
import dev.skep.exec.kernel.BroadcastTable;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.shuffle.HashPartitioner;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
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

  private static final long MAX_CLUSTER_BROADCAST_BYTES = 64 << 20;
  private static final long MAX_BROADCAST_BYTES = 1 << 30;

  private final BiFunction<Operator, Demand, Fragment> planner;
  private final Jobs jobs;
  private final Exchanges exchanges;
  private final Settings settings;
  private final long broadcastLimit;

  /** A side that is ready to be read, perhaps more than once, and its size as a table. */
  private record Ready(Maps maps, Broadcast broadcast, long bytes, boolean isEmpty) {}

  JoinPlanner(BiFunction<Operator, Demand, Fragment> planner, Jobs jobs, Exchanges exchanges) {
    this.planner = planner;
    this.jobs = jobs;
    this.exchanges = exchanges;
    settings = exchanges.settings();
    long chosen = settings.get(StageSettings.BROADCAST_BYTES);
    long affordable =
        Math.min(
            jobs.memoryLimit() / 8,
            jobs.distributed() ? MAX_CLUSTER_BROADCAST_BYTES : MAX_BROADCAST_BYTES);
    broadcastLimit =
        !settings.get(StageSettings.BROADCAST_JOINS) ? -1 : chosen > 0 ? chosen : affordable;
  }

  Fragment plan(Join node, Demand demand) {
    HashJoin join = HashJoin.of(node);
    boolean smallerLeft = bytes(join.left()) < bytes(join.right());
    if (join.kind() == Join.Kind.RIGHT || (smallerLeft && join.kind() == Join.Kind.INNER)) {
      join = join.swapped();
    }
    long smaller = Math.min(bytes(join.left()), bytes(join.right()));
    if (join.kind() == Join.Kind.FULL || smaller / DOUBT > broadcastLimit || broadcastLimit < 0) {
      HashJoin chosen =
          join.canSwap() && bytes(join.left()) < bytes(join.right()) ? join.swapped() : join;
      List<Maps> sides =
          jobs.inParallel(
              Stream.of(chosen.left(), chosen.right())
                  .<Supplier<Maps>>map(
                      side -> () -> maps(side, plan(side, chosen.demandOn(side, demand))))
                  .toList());
      return shuffle(chosen, sides.get(0), sides.get(1));
    }
    boolean leftFirst =
        !join.nullSafe().isEmpty()
            && rows(join.left()) * LEFT_FIRST_RATIO < rows(join.right())
            && bytes(join.left()) / DOUBT <= broadcastLimit;
    return leftFirst ? leftFirst(join, demand) : rightFirst(join, demand);
  }

  private Fragment rightFirst(HashJoin join, Demand demand) {
    Ready right = prepare(join.right(), join.demandOn(join.right(), demand));
    Demand onLeft = join.demandOn(join.left(), demand);
    if (!join.kind().keepsUnmatchedLeft()) {
      if (right.isEmpty()) {
        return Maps.of(
            Rows.empty(Operator.concat(join.left().node().output(), join.right().node().output())));
      }
      onLeft = onLeft.and(filters(join, right, join.left()));
    }
    Fragment left = plan(join.left(), onLeft);
    return right.bytes() <= broadcastLimit
        ? broadcast(join, left, right)
        : shuffle(join, maps(join.left(), left), right.maps());
  }

  private Fragment leftFirst(HashJoin join, Demand demand) {
    Ready left = prepare(join.left(), join.demandOn(join.left(), demand));
    Demand onRight = join.demandOn(join.right(), demand).and(filters(join, left, join.right()));
    if (join.kind() == Join.Kind.INNER && left.bytes() <= broadcastLimit) {
      return broadcast(join.swapped(), plan(join.right(), onRight), left);
    }
    Ready right = prepare(join.right(), onRight);
    if (right.bytes() <= broadcastLimit) {
      return broadcast(join, left.maps(), right);
    }
    return join.canSwap() && left.bytes() < right.bytes()
        ? shuffle(join.swapped(), right.maps(), left.maps())
        : shuffle(join, left.maps(), right.maps());
  }

  private Fragment plan(Side side, Demand demand) {
    return Exchanges.compute(planner.apply(side.node(), demand), side.keys());
  }

  private Maps maps(Side side, Fragment fragment) {
    return exchanges.maps(fragment, side.columns(), side.node());
  }

  /** Runs a side's job, unless each of a cluster's tasks had better read the small table itself. */
  private Ready prepare(Side side, Demand demand) {
    Fragment fragment = plan(side, demand);
    if (jobs.distributed()
        && fragment instanceof Maps maps
        && maps.weight() <= settings.get(StageSettings.SMALL_TABLE_BYTES)
        && bytes(side) <= broadcastLimit
        && isRepeatable(side.node())) {
      return new Ready(maps, jobs.broadcast(maps, side.columns()), bytes(side), false);
    }
    Stored stored = exchanges.store(fragment, side.columns(), List.of(), side.node());
    long bytes =
        stored.dataset().bytes() + stored.dataset().rows() * JoinTable.INDEX_BYTES_PER_ROW / 2;
    return new Ready(
        stored.read(),
        jobs.broadcast(stored.read(), side.columns()),
        bytes,
        stored.dataset().rows() == 0);
  }

  private static boolean isRepeatable(Operator node) {
    return !node.anyMatch(
        each ->
            each instanceof Transform
                || !each.expressions().stream().allMatch(Expression::deterministic));
  }

  /** A filter on each of the target's keys, made of the other side's. */
  private Demand filters(HashJoin join, Ready source, Side target) {
    List<Demand.JoinFilter> filters = new ArrayList<>();
    boolean affordable =
        settings.get(StageSettings.RUNTIME_FILTERS)
            && (!jobs.distributed() || source.bytes() <= broadcastLimit);
    for (int i = 0; affordable && i < join.nullSafe().size(); i++) {
      Optional<Column> column = Demand.sameValues(target.keys().get(i).value());
      if (column.isPresent() && !join.nullSafe().get(i)) {
        filters.add(
            new Demand.JoinFilter(
                column.get(), jobs.releaseAtEnd(new BroadcastKeys(source.broadcast(), i))));
      }
    }
    return Demand.of(filters);
  }

  private Fragment broadcast(HashJoin join, Fragment left, Ready right) {
    return left.then(
        join.probe(jobs.releaseAtEnd(new BroadcastTable(right.broadcast(), join.shape()))));
  }

  private Fragment shuffle(HashJoin join, Maps left, Maps right) {
    List<Column> leftKeys = join.left().keyColumns();
    boolean splittable =
        !leftKeys.isEmpty()
            && !join.kind().keepsUnmatchedRight()
            && left.weight() >= settings.get(StageSettings.SKEW_CHECK_BYTES);
    Set<Long> hot =
        splittable
            ? new Samples(Column.types(leftKeys), jobs.sample(left, leftKeys)).hotKeys()
            : Set.of();
    List<Feed> feeds =
        List.of(feed(join.right(), right, hot, true), feed(join.left(), left, hot, false));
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
        .shuffle(feeds, bytes(join.left()) + bytes(join.right()), distribution)
        .then(join.probe(null));
  }

  private static Feed feed(Side side, Maps maps, Set<Long> hot, boolean builds) {
    List<Integer> keys = IntStream.range(0, side.keys().size()).boxed().toList();
    String description =
        "by "
            + side.keyColumns()
            + (hot.isEmpty() ? "" : " splitting " + hot.size() + " hot keys")
            + (builds ? " to build" : " to probe");
    return new Feed(maps, side.columns(), new HashPartitioner(keys, 0, hot, builds), description);
  }

  private long bytes(Side side) {
    return exchanges.bytes(side.node());
  }

  private double rows(Side side) {
    return exchanges.estimator().rows(side.node());
  }
}
