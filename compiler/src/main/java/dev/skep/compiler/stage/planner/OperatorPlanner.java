package dev.skep.compiler.stage.planner;

import dev.skep.compiler.codegen.ExpandOperator;
import dev.skep.compiler.codegen.FilterOperator;
import dev.skep.compiler.codegen.GenerateOperator;
import dev.skep.compiler.codegen.GroupOperator;
import dev.skep.compiler.codegen.ProjectOperator;
import dev.skep.compiler.stage.VertexInput.ConstantRows;
import dev.skep.compiler.stage.VertexInput.StageRead;
import dev.skep.compiler.stage.planner.Fragment.MapPhase;
import dev.skep.compiler.stage.planner.Fragment.OpenVertex;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Distribute;
import dev.skep.semantic.plan.Expand;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.OperatorKind;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.SharedPlan;
import dev.skep.semantic.plan.SharedScan;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.plan.Union;
import dev.skep.semantic.plan.Window;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Plans an operator as a {@link Fragment}. An operator joins its input's fragment if the rows
 * already lie as it needs them; otherwise a shuffle goes in, which may end a stage.
 */
final class OperatorPlanner {
  private static final int MANY_GROUPS = 50_000;
  private static final int SMALL_GROUP_ROWS = 16;
  private static final int FEWEST_SHUFFLE_VALUES = 500;

  private final StageGraphBuilder graph;
  private final Exchanges exchanges;
  private final ScanPlanner scans;
  private final JoinPlanner joins;
  private final OrderPlanner orders;
  private final Map<Integer, StageRead> shared = new HashMap<>();

  OperatorPlanner(Exchanges exchanges, ScanPlanner scans) {
    this.graph = exchanges.graph();
    this.exchanges = exchanges;
    this.scans = scans;
    joins = new JoinPlanner(this::plan, exchanges);
    orders = new OrderPlanner(this::plan, exchanges);
  }

  /** Adds the stages of rows that several scans will read. */
  void materialize(SharedPlan plan) {
    Operator node = plan.plan();
    shared.put(
        plan.id(), exchanges.materialize(plan(node, RequiredProperties.NONE), node.output(), node));
  }

  Fragment plan(Operator node, RequiredProperties required) {
    return fragment(node, required).giving(node);
  }

  private Fragment fragment(Operator node, RequiredProperties required) {
    return switch (OperatorKind.of(node)) {
      case SCAN -> MapPhase.of(scans.plan((Scan) node), required);
      case ROWS -> MapPhase.of(new ConstantRows((Rows) node));
      case SHARED_SCAN -> sharedScan((SharedScan) node, required);
      case FILTER -> filter((Filter) node, required);
      case PROJECT -> project((Project) node, required);
      case JOIN -> joins.plan((Join) node, required);
      case AGGREGATE -> aggregate((Aggregate) node, required);
      case UNION -> union((Union) node, required);
      case EXPAND -> expand((Expand) node, required);
      case GENERATE -> generate((Generate) node, required);
      case TRANSFORM -> transform((Transform) node, required);
      case SORT -> orders.sort((Sort) node, required);
      case TOP_N -> orders.top((TopN) node, required);
      case LIMIT -> orders.limit((Limit) node, required);
      case WINDOW -> orders.window((Window) node, required);
      case DISTRIBUTE -> orders.distribute((Distribute) node, required);
    };
  }

  private Fragment sharedScan(SharedScan scan, RequiredProperties required) {
    StageRead rows = Objects.requireNonNull(shared.get(scan.id()));
    Map<Column, Column> sources = pairs(scan.output(), scan.sources());
    return rename(MapPhase.of(rows, required.translated(sources)), sources);
  }

  private Fragment filter(Filter filter, RequiredProperties required) {
    RequiredProperties below =
        filter.condition().deterministic() ? required : required.withoutFilters();
    Fragment input =
        filter.input() instanceof Scan scan
            ? MapPhase.of(scans.plan(scan, filter), below).giving(scan)
            : plan(filter.input(), below);
    return input.then(new FilterOperator(filter.condition()));
  }

  private Fragment expand(Expand expand, RequiredProperties required) {
    return plan(expand.input(), required.onlyOn(expand.input().output()))
        .then(new ExpandOperator(expand));
  }

  private Fragment transform(Transform transform, RequiredProperties required) {
    RequiredProperties below = new RequiredProperties(List.of(), required.limited(), false);
    return plan(transform.input(), below).then(new BatchOperators.Script(transform));
  }

  private Fragment project(Project project, RequiredProperties required) {
    Map<Column, Column> sources = new HashMap<>();
    if (project.expressions().stream().allMatch(Expression::deterministic)) {
      project
          .assignments()
          .forEach(
              assignment ->
                  RequiredProperties.sameValues(assignment.value())
                      .ifPresent(source -> sources.put(assignment.column(), source)));
    }
    Fragment input = plan(project.input(), required.translated(sources));
    return Exchanges.compute(input, project.assignments());
  }

  private Fragment generate(Generate generate, RequiredProperties required) {
    if (!generate.function().makesRowsAtTheEnd()) {
      return plan(generate.input(), required).then(new GenerateOperator(generate));
    }
    List<Assignment> arguments = Exchanges.asColumns(generate.arguments());
    Fragment input =
        Exchanges.compute(plan(generate.input(), required.withoutFilters()), arguments);
    return input.then(
        new BatchOperators.Generating(
            generate, arguments.stream().map(Assignment::column).toList()));
  }

  private Fragment aggregate(Aggregate aggregate, RequiredProperties required) {
    Fragment input =
        exchanges.singleIfSmall(
            plan(aggregate.input(), required.onlyOn(aggregate.keys())), aggregate.input());
    boolean reduces =
        exchanges.estimator().rows(aggregate) * SMALL_GROUP_ROWS
            < exchanges.estimator().rows(aggregate.input());
    GroupOperator partial = GroupOperator.partial(aggregate, reduces);
    if (shufflesRows(partial)) {
      input =
          exchanges.groupBy(input, aggregate.input().output(), aggregate.keys(), aggregate.input());
    }
    Fragment states = input.then(partial).distributed(input.distribution().orderedBy(List.of()));
    // Every task makes the seeded groups, so those must always be merged.
    if (!aggregate.seeds().isEmpty() && !states.distribution().isSingle()) {
      states = states.distributed(Distribution.ARBITRARY);
    }
    return exchanges
        .groupBy(states, partial.output(), shuffleKeys(aggregate, states, required), aggregate)
        .then(partial.finalHalf());
  }

  /** Fewer keys than its own, if a window above then needs no shuffle and they have many values. */
  private List<Column> shuffleKeys(
      Aggregate aggregate, Fragment states, RequiredProperties required) {
    List<Column> wanted = required.together();
    boolean serves =
        !states.distribution().groups(aggregate.keys())
            && aggregate.keys().containsAll(wanted)
            && exchanges.estimator().estimate(aggregate).groups(wanted) >= FEWEST_SHUFFLE_VALUES;
    return serves ? wanted : aggregate.keys();
  }

  /**
   * States such as collect_set's are objects. For many small groups they cost the collector more,
   * while they wait in a shuffle, than the rows themselves would.
   */
  private boolean shufflesRows(GroupOperator partial) {
    Aggregate aggregate = partial.aggregate();
    if (!aggregate.seeds().isEmpty()
        || partial.partials().stream().noneMatch(state -> state.type().isNested())) {
      return false;
    }
    double groups = exchanges.estimator().rows(aggregate);
    return groups >= MANY_GROUPS
        && exchanges.estimator().rows(aggregate.input()) <= groups * SMALL_GROUP_ROWS;
  }

  private Fragment union(Union union, RequiredProperties required) {
    List<Supplier<MapPhase>> inputs =
        IntStream.range(0, union.children().size())
            .<Supplier<MapPhase>>mapToObj(
                i ->
                    () -> {
                      Operator child = union.children().get(i);
                      Map<Column, Column> sources = pairs(union.output(), union.sources().get(i));
                      Fragment input =
                          plan(
                              child, RequiredProperties.of(required.filters()).translated(sources));
                      return rename(exchanges.maps(input, child.output(), child), sources);
                    })
            .toList();
    List<OpenVertex> vertices =
        graph.branches(inputs).stream().flatMap(maps -> maps.vertices().stream()).toList();
    return new MapPhase(vertices, Distribution.ARBITRARY);
  }

  private static MapPhase rename(MapPhase maps, Map<Column, Column> sources) {
    return maps.then(
        new ProjectOperator(
            sources.entrySet().stream()
                .map(pair -> new Assignment(pair.getKey(), pair.getValue()))
                .toList()));
  }

  private static Map<Column, Column> pairs(List<Column> keys, List<Column> values) {
    Map<Column, Column> pairs = new LinkedHashMap<>();
    IntStream.range(0, keys.size()).forEach(i -> pairs.put(keys.get(i), values.get(i)));
    return pairs;
  }
}
