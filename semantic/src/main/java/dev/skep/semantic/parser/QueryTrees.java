package dev.skep.semantic.parser;

import static dev.skep.semantic.parser.HiveQlParser.Identifier;
import static dev.skep.semantic.parser.HiveQlParser.TOK_CLUSTERBY;
import static dev.skep.semantic.parser.HiveQlParser.TOK_CTE;
import static dev.skep.semantic.parser.HiveQlParser.TOK_DESTINATION;
import static dev.skep.semantic.parser.HiveQlParser.TOK_DIR;
import static dev.skep.semantic.parser.HiveQlParser.TOK_DISTRIBUTEBY;
import static dev.skep.semantic.parser.HiveQlParser.TOK_FROM;
import static dev.skep.semantic.parser.HiveQlParser.TOK_INSERT;
import static dev.skep.semantic.parser.HiveQlParser.TOK_LIMIT;
import static dev.skep.semantic.parser.HiveQlParser.TOK_ORDERBY;
import static dev.skep.semantic.parser.HiveQlParser.TOK_QUERY;
import static dev.skep.semantic.parser.HiveQlParser.TOK_SELECT;
import static dev.skep.semantic.parser.HiveQlParser.TOK_SELECTDI;
import static dev.skep.semantic.parser.HiveQlParser.TOK_SELEXPR;
import static dev.skep.semantic.parser.HiveQlParser.TOK_SETCOLREF;
import static dev.skep.semantic.parser.HiveQlParser.TOK_SORTBY;
import static dev.skep.semantic.parser.HiveQlParser.TOK_SUBQUERY;
import static dev.skep.semantic.parser.HiveQlParser.TOK_TMP_FILE;
import static dev.skep.semantic.parser.HiveQlParser.TOK_UNIONALL;
import static dev.skep.semantic.parser.HiveQlParser.TOK_UNIONDISTINCT;

import java.util.List;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.antlr.runtime.tree.CommonTree;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of queries that rewrite rules cannot build. As in Hive, a set operation is always the
 * subquery of a SELECT of all its columns, and UNION DISTINCT is SELECT DISTINCT over UNION ALL.
 */
final class QueryTrees {
  private static final String SET_ALIAS = "_u";

  private QueryTrees() {}

  static CommonTree node(int type, CommonTree... children) {
    CommonTree node = new CommonTree(new CommonToken(type, TokenNames.of(type)));
    for (CommonTree child : children) {
      node.addChild(child);
    }
    return node;
  }

  static CommonTree append(CommonTree parent, CommonTree child) {
    parent.addChild(child);
    return parent;
  }

  /** An operand under its prefix operators, of which the last applies first. */
  static CommonTree prefixed(@Nullable List<?> operators, CommonTree operand) {
    if (operators == null) {
      return operand;
    }
    CommonTree tree = operand;
    for (int i = operators.size() - 1; i >= 0; i--) {
      tree = append(new CommonTree((Token) operators.get(i)), tree);
    }
    return tree;
  }

  /** The destination of rows that go to the user or to an outer query. */
  static CommonTree result() {
    return node(TOK_DESTINATION, node(TOK_DIR, node(TOK_TMP_FILE)));
  }

  static CommonTree with(CommonTree query, @Nullable CommonTree namedQueries) {
    if (namedQueries == null) {
      return query;
    }
    boolean hasOwn = query.getFirstChildWithType(TOK_CTE) != null;
    return append(hasOwn ? selectFrom(query, TOK_SELECT) : query, namedQueries);
  }

  static CommonTree into(CommonTree destination, CommonTree query) {
    body(query).setChild(0, destination);
    return query;
  }

  static CommonTree combine(CommonTree operator, CommonTree soFar, CommonTree right) {
    // Until its rule ends, a tree hangs from a nameless root.
    CommonTree left = soFar.isNil() ? (CommonTree) soFar.getChild(0) : soFar;
    if (operator.getType() != TOK_UNIONDISTINCT) {
      return node(operator.getType(), left, right);
    }
    // A second DISTINCT makes the first needless, so a long chain stays flat.
    CommonTree rows = isDistinctUnion(left) ? operand(left) : left;
    return selectFrom(node(TOK_UNIONALL, rows, right), TOK_SELECTDI);
  }

  /** A query or set operation with its ORDER BY, LIMIT and the like, if there are any. */
  static CommonTree arranged(CommonTree rows, @Nullable CommonTree clauses) {
    if (clauses == null) {
      return rows.getType() == TOK_QUERY ? rows : selectFrom(rows, TOK_SELECT);
    }
    CommonTree query =
        rows.getType() == TOK_QUERY && !isArranged(rows) ? rows : selectFrom(rows, TOK_SELECT);
    body(query).addChild(clauses);
    return query;
  }

  private static CommonTree selectFrom(CommonTree rows, int select) {
    CommonTree alias = new CommonTree(new CommonToken(Identifier, SET_ALIAS));
    return node(
        TOK_QUERY,
        node(TOK_FROM, node(TOK_SUBQUERY, rows, alias)),
        node(TOK_INSERT, result(), node(select, node(TOK_SELEXPR, node(TOK_SETCOLREF)))));
  }

  private static boolean isDistinctUnion(CommonTree rows) {
    if (rows.getType() != TOK_QUERY
        || isArranged(rows)
        || rows.getFirstChildWithType(TOK_CTE) != null) {
      return false;
    }
    CommonTree select = (CommonTree) body(rows).getChild(1);
    return select.getType() == TOK_SELECTDI
        && select.getChild(0).getChild(0).getType() == TOK_SETCOLREF;
  }

  private static boolean isArranged(CommonTree query) {
    CommonTree body = body(query);
    return switch (body.getChild(body.getChildCount() - 1).getType()) {
      case TOK_ORDERBY, TOK_CLUSTERBY, TOK_DISTRIBUTEBY, TOK_SORTBY, TOK_LIMIT -> true;
      default -> false;
    };
  }

  private static CommonTree operand(CommonTree selectFrom) {
    return (CommonTree) selectFrom.getChild(0).getChild(0).getChild(0);
  }

  private static CommonTree body(CommonTree query) {
    return (CommonTree) query.getFirstChildWithType(TOK_INSERT);
  }
}
