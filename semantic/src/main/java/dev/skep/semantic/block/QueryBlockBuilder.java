package dev.skep.semantic.block;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sorts the tree of a query into query blocks. A subquery in an expression is left for binding. */
public final class QueryBlockBuilder {
  private final FunctionRegistry functions;

  public QueryBlockBuilder(FunctionRegistry functions) {
    this.functions = functions;
  }

  /** The block of a TOK_QUERY. */
  public QueryBlock block(AstNode query) {
    Map<String, FromItem.Derived> namedQueries = new LinkedHashMap<>();
    for (AstNode named : query.find(AstKind.TOK_CTE).map(AstNode::children).orElse(List.of())) {
      define(namedQueries, named.child(1), derived(named));
    }
    Map<String, FromItem> aliases = new LinkedHashMap<>();
    From from =
        query
            .find(AstKind.TOK_FROM)
            .map(clause -> from(clause.child(0), aliases))
            .orElseGet(From.Nothing::new);
    List<Destination> destinations =
        query.all(AstKind.TOK_INSERT).stream().map(this::destination).toList();
    return new QueryBlock(namedQueries, aliases, from, destinations, virtualNames(query));
  }

  private QueryExpression expression(AstNode node) {
    if (node.is(AstKind.TOK_QUERY)) {
      return block(node);
    }
    List<AstNode> operands = node.is(AstKind.TOK_UNIONALL) ? node.chain() : node.children();
    return new SetOperation(node, operands.stream().map(this::expression).toList());
  }

  private FromItem.Derived derived(AstNode subquery) {
    return new FromItem.Derived(
        expression(subquery.child(0)),
        subquery.find(AstKind.TOK_TABCOLNAME).map(AstNode::names).orElse(List.of()),
        subquery.child(1).position());
  }

  private From from(AstNode node, Map<String, FromItem> aliases) {
    return switch (node.kind()) {
      case TOK_TABREF -> table(node, aliases);
      case TOK_SUBQUERY -> define(aliases, node.child(1), derived(node));
      case TOK_LATERAL_VIEW, TOK_LATERAL_VIEW_OUTER ->
          new From.Viewed(from(node.last(), aliases), LateralView.of(node));
      case TOK_UNIQUEJOIN -> uniqueJoin(node, aliases);
      default ->
          new From.Joined(
              node,
              from(node.child(0), aliases),
              from(node.child(1), aliases),
              node.size() > 2 ? node.last() : null);
    };
  }

  private static From.Alias table(AstNode reference, Map<String, FromItem> aliases) {
    AstNode name = reference.child(0);
    Optional<AstNode> sample =
        reference
            .find(AstKind.TOK_TABLEBUCKETSAMPLE)
            .or(() -> reference.find(AstKind.TOK_TABLESPLITSAMPLE));
    return define(
        aliases,
        reference.find(AstKind.Identifier).orElse(name.child(Math.min(1, name.size() - 1))),
        new FromItem.Named(
            name,
            sample.orElse(null),
            reference.find(AstKind.TOK_TABLEPROPERTIES).orElse(null),
            reference
                .find(AstKind.TOK_AS_OF_TIME)
                .or(() -> reference.find(AstKind.TOK_AS_OF_VERSION))
                .orElse(null)));
  }

  private static From uniqueJoin(AstNode join, Map<String, FromItem> aliases) {
    List<From.Member> members = new ArrayList<>();
    for (int i = 0; i < join.size(); i++) {
      if (join.child(i).is(AstKind.TOK_TABREF)) {
        boolean preserved = i > 0 && join.child(i - 1).is(AstKind.KW_PRESERVE);
        members.add(new From.Member(table(join.child(i), aliases), join.child(i + 1), preserved));
      }
    }
    return new From.Unique(members);
  }

  private static <T> From.Alias define(Map<String, T> names, AstNode alias, T meaning) {
    if (names.put(alias.name(), meaning) != null) {
      throw ErrorCode.DUPLICATE_ALIAS.at(alias.position(), alias.text());
    }
    return new From.Alias(alias.name());
  }

  private Destination destination(AstNode body) {
    SelectClauses clauses = SelectClauses.of(body);
    Map<String, AstNode> columnAliases = new HashMap<>();
    for (AstNode item : clauses.select().children()) {
      if (item.size() == 2) {
        columnAliases.putIfAbsent(item.last().name(), item.child(0));
      }
    }
    CallCollector calls = new CallCollector(functions);
    for (AstNode clause : body.from(1)) {
      switch (clause.kind()) {
        case TOK_SELECT,
            TOK_SELECTDI,
            TOK_HAVING,
            KW_WINDOW,
            TOK_QUALIFY,
            TOK_ORDERBY,
            TOK_SORTBY,
            TOK_CLUSTERBY,
            TOK_DISTRIBUTEBY ->
            calls.collect(clause);
        default -> {}
      }
    }
    body.find(AstKind.TOK_HAVING).ifPresent(calls::collectFromSubqueries);
    return new Destination(
        body.child(0), clauses, columnAliases, calls.aggregations, calls.windows);
  }

  private static Set<String> virtualNames(AstNode query) {
    Set<String> names = new HashSet<>();
    Deque<AstNode> pending = new ArrayDeque<>(query.children());
    while (!pending.isEmpty()) {
      AstNode node = pending.pop();
      if (node.is(AstKind.Identifier) && node.text().contains("__")) {
        names.add(node.name());
      } else if (!node.is(AstKind.TOK_SUBQUERY)) {
        pending.addAll(node.children());
      }
    }
    return names;
  }
}
