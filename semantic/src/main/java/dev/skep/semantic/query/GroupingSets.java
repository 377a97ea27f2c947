package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A GROUP BY clause, bound.
 *
 * @param keys all different
 * @param ids for each grouping set, the value of {@code grouping__id}; none for a plain GROUP BY
 */
record GroupingSets(List<Expression> keys, List<Long> ids) {
  static final GroupingSets GLOBAL = new GroupingSets(List.of(), List.of());

  private static final int MAX_KEYS = Long.SIZE;
  private static final int MAX_CUBE_KEYS = 12;

  /**
   * @param binder binds one key
   */
  static GroupingSets of(AstNode clause, Function<AstNode, Expression> binder) {
    List<Expression> written = new ArrayList<>();
    List<List<Expression>> sets = new ArrayList<>();
    for (AstNode child : clause.children()) {
      if (child.is(AstKind.TOK_GROUPING_SETS_EXPRESSION)) {
        sets.add(members(child.children()).stream().map(binder).toList());
      } else {
        (clause.size() == 1 ? members(List.of(child)) : List.of(child))
            .forEach(key -> written.add(binder.apply(key)));
      }
    }
    if (clause.is(AstKind.TOK_ROLLUP_GROUPBY)) {
      for (int length = written.size(); length >= 0; length--) {
        sets.add(written.subList(0, length));
      }
    } else if (clause.is(AstKind.TOK_CUBE_GROUPBY)) {
      sets.addAll(subsets(written, clause));
    }
    List<Expression> keys =
        Stream.concat(written.stream(), sets.stream().flatMap(List::stream)).distinct().toList();
    if (!sets.isEmpty() && keys.size() > MAX_KEYS) {
      throw ErrorCode.LIMIT_EXCEEDED.at(
          clause.position(), "the number of keys in grouping sets", MAX_KEYS);
    }
    return new GroupingSets(keys, sets.stream().map(set -> id(keys, set)).distinct().toList());
  }

  /** Whether the grouping set with this id leaves a key out. */
  boolean omits(long id, int key) {
    return (id >>> (keys.size() - 1 - key) & 1) == 1;
  }

  /** Takes (a, b) for a list of keys, and not for a struct. */
  static List<AstNode> members(List<AstNode> nodes) {
    boolean bracketed =
        nodes.size() == 1
            && Calls.isCallOf(nodes.get(0), "struct")
            && nodes.get(0).source().startsWith("(");
    return bracketed ? Calls.arguments(nodes.get(0)) : nodes;
  }

  private static List<List<Expression>> subsets(List<Expression> keys, AstNode clause) {
    if (keys.size() > MAX_CUBE_KEYS) {
      throw ErrorCode.LIMIT_EXCEEDED.at(
          clause.position(), "the number of keys in a CUBE", MAX_CUBE_KEYS);
    }
    return IntStream.range(0, 1 << keys.size())
        .mapToObj(
            omitted ->
                IntStream.range(0, keys.size())
                    .filter(i -> (omitted >> i & 1) == 0)
                    .mapToObj(keys::get)
                    .toList())
        .toList();
  }

  private static long id(List<Expression> keys, List<Expression> set) {
    long id = 0;
    for (Expression key : keys) {
      id = id << 1 | (set.contains(key) ? 0 : 1);
    }
    return id;
  }
}
