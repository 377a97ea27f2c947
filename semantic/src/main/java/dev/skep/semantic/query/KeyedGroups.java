package dev.skep.semantic.query;

import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.cast.NestedTypes;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Aggregate;
import dev.skep.semantic.plan.AggregateCall;
import java.util.ArrayList;
import java.util.List;

/**
 * An aggregate, and the columns from which its keys are read. Maps are equal whatever the order of
 * their entries, so a group's key has lost that order. Such a key is read from one of the group's
 * rows instead.
 *
 * <pre>
 * Aggregate(m; count(*))   =>   Aggregate(m; count(*), min(m))
 * </pre>
 */
record KeyedGroups(Aggregate plan, List<Column> keys) {
  static KeyedGroups of(Aggregate aggregate) {
    List<AggregateCall> calls = new ArrayList<>(aggregate.calls());
    List<Column> keys = new ArrayList<>();
    for (Column key : aggregate.keys()) {
      if (NestedTypes.holdsMap(key.type())) {
        AggregateFunction any =
            FunctionRegistry.builtIn()
                .aggregate("min", List.of(Argument.of(key.type())), Settings.EMPTY);
        Column original = key.renewed();
        calls.add(new AggregateCall(original, any, List.of(key), false, Literal.TRUE));
        keys.add(original);
      } else {
        keys.add(key);
      }
    }
    return new KeyedGroups(
        new Aggregate(aggregate.keys(), calls, aggregate.seeds(), aggregate.input()), keys);
  }
}
