package dev.skep.semantic.query;

import dev.skep.semantic.block.FromItem;
import dev.skep.semantic.block.QueryBlock;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.SharedPlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The queries of a WITH clause, and of the clauses around it. Each is bound when it is first used.
 * As in Hive they see each other in any order; within a query its own name means what it did
 * before.
 */
final class NamedQueries {
  static final NamedQueries NONE = new NamedQueries(Map.of(), null);

  private record Shared(SharedPlan plan, Relation relation) {}

  private final Map<String, FromItem.Derived> queries;
  private final @Nullable BindingContext around;
  private final Map<String, Shared> bound = new HashMap<>();
  private final Set<String> binding = new HashSet<>();

  private NamedQueries(Map<String, FromItem.Derived> queries, @Nullable BindingContext around) {
    this.queries = queries;
    this.around = around;
  }

  /** The environment inside a query block. */
  static BindingContext declare(QueryBlock block, BindingContext around) {
    return block.namedQueries().isEmpty()
        ? around
        : around.with(new NamedQueries(block.namedQueries(), around));
  }

  /** A new read of the query with this name, its columns qualified by {@code alias}. */
  Optional<Relation> read(String name, String alias) {
    if (around == null) {
      return Optional.empty();
    }
    FromItem.Derived query = queries.get(name);
    if (query == null || binding.contains(name)) {
      return around.namedQueries().read(name, alias);
    }
    if (around.outer() != Scope.EMPTY) {
      // It may use the outer query's columns, which a shared plan cannot.
      return Optional.of(bind(name, query, alias, around));
    }
    Shared shared = bound.get(name);
    if (shared == null) {
      Relation relation = bind(name, query, name, around);
      shared = new Shared(around.gathered().share(name, relation.plan()), relation);
      bound.put(name, shared);
    }
    Relation read = shared.relation().readFrom(shared.plan());
    return Optional.of(
        new Relation(
            read.plan(), read.entries().stream().map(entry -> entry.qualifiedBy(alias)).toList()));
  }

  /** The names that a FROM clause can use. */
  List<String> names() {
    return around == null
        ? List.of()
        : Operator.concat(List.copyOf(queries.keySet()), around.namedQueries().names());
  }

  private Relation bind(
      String name, FromItem.Derived query, String alias, BindingContext environment) {
    binding.add(name);
    Relation relation = SourceBinder.derived(query, alias, environment.with(this));
    binding.remove(name);
    return relation;
  }
}
