package dev.skep.compiler.stage;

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
record OrderPlanner(BiFunction<Operator, Demand, Fragment> planner, Exchanges exchanges) {
  Fragment plan(UnaryNode node, Demand demand) {
    if (node instanceof Sort sort) {
      return sort(sort, demand);
    } else if (node instanceof TopN top) {
      return top(top, demand);
    } else if (node instanceof Limit limit) {
      return limit(limit, demand);
    } else if (node instanceof Window window) {
      return window(window, demand);
    }
    Distribute distribute = (Distribute) node;
    return exchanges.groupBy(
        input(distribute, Demand.of(demand.filters())), node.output(), distribute.keys(), node);
  }

  static Fragment sorted(Fragment input, List<SortKey> keys) {
    Distribution distribution = input.distribution();
    return distribution.isOrderedBy(keys)
        ? input
        : input.then(new BatchOperators.Sorting(keys)).distributed(distribution.orderedBy(keys));
  }

  private Fragment sort(Sort sort, Demand demand) {
    Fragment input = input(sort, Demand.of(demand.filters()));
    // Hive gives a small SORT BY to one reducer, and sorts again under a LIMIT; scripts rely on it.
    boolean total =
        sort.total()
            || demand.limited()
            || (input instanceof Fragment.Maps && exchanges.sortsInOneTask(sort));
    return sorted(
        total ? exchanges.rangeBy(input, sort.keys(), sort.input(), demand) : input, sort.keys());
  }

  private Fragment top(TopN top, Demand demand) {
    Fragment rows = input(top, demand.onlyOn(top.partitionBy()));
    if (!rows.distribution().groups(top.partitionBy())) {
      rows = rows.then(new BatchOperators.Top(top, true));
      rows =
          top.partitionBy().isEmpty()
              ? exchanges.gather(rows, top.output(), top, demand)
              : exchanges.groupBy(rows, top.output(), top.partitionBy(), top);
    }
    return rows.then(new BatchOperators.Top(top, false))
        .distributed(rows.distribution().orderedBy(within(top.partitionBy(), top.keys())));
  }

  private Fragment limit(Limit limit, Demand demand) {
    Fragment rows = input(limit, new Demand(List.of(), true, demand.result()));
    if (!rows.distribution().isSingle()) {
      long enough =
          limit.count() > Long.MAX_VALUE - limit.offset()
              ? Long.MAX_VALUE
              : limit.offset() + limit.count();
      rows =
          exchanges.gather(
              rows.then(new BatchOperators.Limiting(0, enough)), limit.output(), limit, demand);
    }
    return rows.then(new BatchOperators.Limiting(limit.offset(), limit.count()));
  }

  private Fragment window(Window window, Demand demand) {
    Fragment rows =
        exchanges.groupBy(
            input(window, demand.onlyOn(window.partitionBy())),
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

  private Fragment input(UnaryNode node, Demand demand) {
    return exchanges.singleIfSmall(planner.apply(node.input(), demand), node.input());
  }

  private static List<SortKey> within(List<Column> partitionBy, List<SortKey> order) {
    return Operator.concat(partitionBy.stream().map(SortKey::ascending).toList(), order);
  }
}
