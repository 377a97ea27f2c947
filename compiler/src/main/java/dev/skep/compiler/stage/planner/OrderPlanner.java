package dev.skep.compiler.stage.planner;

import dev.skep.compiler.stage.planner.Fragment.MapPhase;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Distribute;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Sort;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.UnaryNode;
import dev.skep.semantic.plan.Window;
import java.util.List;
import java.util.function.BiFunction;

/** Plans the operators that depend on the order or the placement of rows. */
record OrderPlanner(
    BiFunction<Operator, RequiredProperties, Fragment> planner, Exchanges exchanges) {
  Fragment distribute(Distribute distribute, RequiredProperties required) {
    Fragment rows = input(distribute, RequiredProperties.of(required.filters()));
    return exchanges.groupBy(rows, distribute.output(), distribute.keys(), distribute);
  }

  static Fragment sorted(Fragment input, List<SortKey> keys) {
    Distribution distribution = input.distribution();
    return distribution.isOrderedBy(keys)
        ? input
        : input.then(new BatchOperators.Sorting(keys)).distributed(distribution.orderedBy(keys));
  }

  Fragment sort(Sort sort, RequiredProperties required) {
    Fragment input = input(sort, RequiredProperties.of(required.filters()));
    // Hive gives a small SORT BY to one reducer, and sorts again under a LIMIT; scripts rely on it.
    boolean total =
        sort.total()
            || required.limited()
            || (input instanceof MapPhase && exchanges.sortsInOneTask(sort));
    return sorted(
        total ? exchanges.rangeBy(input, sort.keys(), sort.input(), required) : input, sort.keys());
  }

  Fragment top(TopN top, RequiredProperties required) {
    Fragment rows = input(top, required.onlyOn(top.partitionBy()));
    if (!rows.distribution().groups(top.partitionBy())) {
      rows = rows.then(new BatchOperators.Top(top, true));
      rows =
          top.partitionBy().isEmpty()
              ? exchanges.gather(rows, top.output(), top, required)
              : exchanges.groupBy(rows, top.output(), top.partitionBy(), top);
    }
    return rows.undivided()
        .then(new BatchOperators.Top(top, false))
        .distributed(rows.distribution().orderedBy(within(top.partitionBy(), top.keys())));
  }

  Fragment limit(Limit limit, RequiredProperties required) {
    Fragment rows = input(limit, new RequiredProperties(List.of(), true, required.result()));
    if (!rows.distribution().isSingle()) {
      long enough =
          limit.count() > Long.MAX_VALUE - limit.offset()
              ? Long.MAX_VALUE
              : limit.offset() + limit.count();
      rows =
          exchanges.gather(
              rows.then(new BatchOperators.Limiting(0, enough)), limit.output(), limit, required);
    }
    return rows.then(new BatchOperators.Limiting(limit.offset(), limit.count()));
  }

  Fragment window(Window window, RequiredProperties required) {
    Fragment rows =
        exchanges.groupBy(
            input(window, required.onlyOn(window.partitionBy()).withTogether(window.partitionBy())),
            window.input().output(),
            window.partitionBy(),
            window.input());
    rows = sorted(rows, within(window.partitionBy(), window.orderBy()));
    List<List<Assignment>> arguments =
        window.calls().stream().map(call -> Exchanges.asColumns(call.arguments())).toList();
    rows = Exchanges.compute(rows, arguments.stream().flatMap(List::stream).toList());
    return rows.then(
        new BatchOperators.Windowing(
            window,
            arguments.stream()
                .map(each -> each.stream().map(Assignment::column).toList())
                .toList()));
  }

  private Fragment input(UnaryNode node, RequiredProperties required) {
    return exchanges.singleIfSmall(planner.apply(node.input(), required), node.input());
  }

  private static List<SortKey> within(List<Column> partitionBy, List<SortKey> order) {
    return Operator.concat(partitionBy.stream().map(SortKey::ascending).toList(), order);
  }
}
