package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.typing.FunctionResolver;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What is left of a FROM clause's columns after GROUP BY. */
final class Grouping {
  static final String ID_NAME = "grouping__id";

  private final Map<Expression, Column> keys;
  private final Set<Column> inputs;
  private final Expression id;

  /**
   * @param keys the column that holds each key, in the order of GROUP BY
   * @param inputs the columns before grouping
   * @param id has a bit for each key, the last key's lowest, set where the key is left out
   */
  Grouping(Map<Expression, Column> keys, Set<Column> inputs, Expression id) {
    this.keys = keys;
    this.inputs = inputs;
    this.id = id;
  }

  Expression id() {
    return id;
  }

  boolean isKey(Expression value) {
    return keys.containsKey(value);
  }

  /** Puts the keys' columns in place of their expressions, and refuses any other input column. */
  Expression overGroups(Expression value, AstNode written) {
    Column whole = keys.get(value);
    return whole != null ? whole : replace(value, written);
  }

  private Expression replace(Expression value, AstNode written) {
    // A constant that is a key is NULL in some grouping sets, but not inside other expressions.
    Column key = value instanceof Literal ? null : keys.get(value);
    if (key != null) {
      return key;
    } else if (value instanceof Column column && inputs.contains(column)) {
      throw ErrorCode.NOT_IN_GROUP_BY.at(
          mention(written, column.name()).orElse(written).position(), column.name());
    }
    return value.mapChildren(child -> replace(child, written));
  }

  private static Optional<AstNode> mention(AstNode node, String name) {
    return node.is(AstKind.Identifier) && node.name().equals(name)
        ? Optional.of(node)
        : node.children().stream().flatMap(child -> mention(child, name).stream()).findFirst();
  }

  /** Of two columns with one name, the name alone means the one that is a key. */
  Scope preferringKeys(Scope scope) {
    Set<String> keyNames =
        scope.entries().stream()
            .filter(entry -> isKey(entry.value()))
            .map(Scope.Entry::name)
            .collect(Collectors.toSet());
    return scope.replaced(
        scope.entries().stream()
            .map(
                entry ->
                    entry.reach() == Scope.Reach.ALWAYS
                            && keyNames.contains(entry.name())
                            && !isKey(entry.value())
                        ? entry.with(Scope.Reach.QUALIFIED_OR_STAR)
                        : entry)
            .toList());
  }

  /** A subquery may use the columns that are keys. */
  Scope forSubquery(Scope scope) {
    return scope.rewritten(
        entry -> {
          Column key = keys.get(entry.value());
          return key != null
              ? Optional.of(entry.with(key))
              : Optional.of(entry)
                  .filter(other -> Collections.disjoint(inputs, other.value().columns()));
        });
  }

  /** grouping(a, b): like the id, but with bits for these keys alone. */
  Expression flags(List<Expression> arguments, FunctionResolver functions) {
    List<Expression> order = List.copyOf(keys.keySet());
    Expression flags = Literal.of(0L);
    for (int i = 0; i < arguments.size(); i++) {
      int index = order.indexOf(arguments.get(i));
      if (index < 0) {
        throw ErrorCode.WRONG_ARGUMENTS.raise(
            "grouping", "argument " + (i + 1) + " is not in GROUP BY");
      }
      Expression bit = functions.call("&", id, Literal.of(1L << (order.size() - 1 - index)));
      Expression flag =
          Case.ifElse(
              Comparison.equal(bit, Literal.of(0L)),
              Literal.of(0L),
              Literal.of(1L << (arguments.size() - 1 - i)));
      flags = i == 0 ? flag : functions.call("|", flags, flag);
    }
    return flags;
  }
}
