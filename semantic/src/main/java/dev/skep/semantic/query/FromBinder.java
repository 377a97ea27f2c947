package dev.skep.semantic.query;

import dev.skep.semantic.block.From;
import dev.skep.semantic.block.FromItem;
import dev.skep.semantic.block.QueryBlock;
import dev.skep.semantic.plan.Rows;
import java.util.List;
import java.util.Objects;

/** Binds a query block's FROM clause. */
final class FromBinder {
  private final QueryBlock block;
  private final BindingContext environment;
  private final JoinBinder joins;

  FromBinder(QueryBlock block, BindingContext environment) {
    this.block = block;
    this.environment = environment;
    this.joins = new JoinBinder(environment);
  }

  Relation bind() {
    return bind(block.from());
  }

  private Relation bind(From from) {
    if (from instanceof From.Alias alias) {
      FromItem source = Objects.requireNonNull(block.aliases().get(alias.name()));
      return source instanceof FromItem.Derived derived
          ? SourceBinder.derived(derived, alias.name(), environment)
          : SourceBinder.named(
              (FromItem.Named) source, alias.name(), block.virtualNames(), environment);
    } else if (from instanceof From.Joined join) {
      return joins.join(join, bind(join.left()), bind(join.right()));
    } else if (from instanceof From.Unique join) {
      return joins.uniqueJoin(
          join, join.members().stream().map(member -> bind(member.alias())).toList());
    } else if (from instanceof From.Viewed viewed) {
      return TableFunctionBinder.lateralView(viewed.view(), bind(viewed.input()), environment);
    }
    return new Relation(Rows.single(), List.of());
  }
}
