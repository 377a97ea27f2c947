package dev.skep.qtests.random;

import dev.skep.qtests.random.RandomValue.Kind;
import java.util.List;
import java.util.stream.Collectors;

/** Values and conditions that mean the same in HiveQL and in DuckDB, and never fail. */
final class RandomExpressions {
  /** DuckDB's sums have 38 digits, and so lose digits after the point beside other decimals. */
  private static final String NARROW = "CAST(%s AS decimal(24,4))";

  private final Dice dice;
  private final RandomQueries queries;

  RandomExpressions(Dice dice, RandomQueries queries) {
    this.dice = dice;
    this.queries = queries;
  }

  static String textConstant(Dice dice) {
    return dice.oneOf("'a'", "'b'", "'ab'", "'B'", "'ba'");
  }

  Kind kind() {
    return dice.chance(80) ? Kind.NUMBER : Kind.TEXT;
  }

  String value(Kind kind, VisibleColumns scope) {
    int choice = dice.below(100);
    if (choice < 68) {
      return column(
          kind, dice.chance(12) && !scope.outer().isEmpty() ? scope.outer() : scope.own());
    } else if (choice < 72) {
      return constant(kind);
    } else if (choice < 77) {
      return "coalesce(" + value(kind, scope) + ", " + operand(kind, scope) + ")";
    } else if (choice < 82) {
      String otherwise = dice.chance(70) ? " ELSE " + operand(kind, scope) : "";
      return "CASE WHEN " + condition(scope) + " THEN " + value(kind, scope) + otherwise + " END";
    } else if (choice < 89 && scope.depth() > 0) {
      return "(" + queries.scalar(kind, scope.inside()) + ")";
    } else if (choice == 89) {
      return "nullif(" + column(kind, scope.own()) + ", " + constant(kind) + ")";
    } else if (kind == Kind.TEXT) {
      return dice.oneOf("upper(%s)", "substr(%s, 1, 1)", "(%s || 'a')", "replace(%s, 'a', '')")
          .formatted(value(kind, scope));
    } else if (choice == 90) {
      return "length(" + value(Kind.TEXT, scope) + ")";
    }
    return dice.chance(70)
        ? "(" + value(kind, scope) + dice.oneOf(" + ", " - ") + operand(kind, scope) + ")"
        : dice.oneOf(
                "(%s * 2)",
                "(%s * 1.5)",
                "abs(%s)",
                "(-%s)",
                "round(%s)",
                "CAST(%s AS decimal(12,2))",
                "CAST(%s AS decimal(24,3))")
            .formatted(value(kind, scope));
  }

  String condition(VisibleColumns scope) {
    Kind kind = kind();
    int choice = dice.below(100);
    if (choice < 20) {
      return "(" + condition(scope) + dice.oneOf(" AND ", " OR ") + condition(scope) + ")";
    } else if (choice < 23) {
      String common = condition(scope);
      return "(%s AND %s OR %s AND %s)".formatted(common, simple(scope), simple(scope), common);
    } else if (choice < 29) {
      return dice.oneOf("(NOT %s)", "(NOT %s)", "(%s IS NULL)", "(%s IS NOT TRUE)")
          .formatted(condition(scope));
    } else if (choice < 38 && scope.depth() > 0) {
      String rows = queries.query(List.of(kind), scope.inside());
      return "(" + dice.oneOf("", "NOT ") + "EXISTS (" + rows + "))";
    } else if (choice < 52 && scope.depth() > 0) {
      String operator =
          dice.chance(65) ? dice.oneOf(" IN", " NOT IN") : comparator() + dice.oneOf("ANY", "ALL");
      String rows = queries.query(List.of(kind), scope.inside());
      return "(" + value(kind, scope) + operator + " (" + rows + "))";
    }
    return simple(scope);
  }

  /** Mostly an equality between a column of each. */
  String link(List<RandomValue> left, List<RandomValue> right) {
    Kind kind = kind();
    String operator =
        dice.chance(75) ? " = " : dice.chance(30) ? " IS NOT DISTINCT FROM " : comparator();
    String shift = kind == Kind.NUMBER && dice.chance(8) ? " + 1" : "";
    return "(" + column(kind, left) + operator + column(kind, right) + shift + ")";
  }

  String aggregate(Kind kind, VisibleColumns scope) {
    VisibleColumns rows = scope.alone();
    String distinct = dice.chance(25) ? "DISTINCT " : "";
    if (kind == Kind.TEXT || dice.chance(30)) {
      return dice.oneOf("min(", "max(") + argument(kind, rows) + ")";
    } else if (dice.chance(12)) {
      // The engines' means differ in type, and so in their last digits.
      return "CAST(floor(avg(" + distinct + argument(kind, rows) + ") * 4) AS bigint)";
    } else if (dice.chance(45)) {
      return NARROW.formatted("sum(" + distinct + argument(kind, rows) + ")");
    }
    return dice.chance(40) ? "count(*)" : "count(" + distinct + argument(kind(), rows) + ")";
  }

  /**
   * With {@code byRow} the order is total but for equal rows, so that each row's place is known.
   */
  String window(VisibleColumns scope, boolean byRow) {
    String call = windowCall(scope, byRow);
    return call.startsWith("sum(") ? NARROW.formatted(call) : call;
  }

  private String windowCall(VisibleColumns scope, boolean byRow) {
    String partition = dice.chance(70) ? "PARTITION BY " + dice.pick(scope.own()).sql() + " " : "";
    String number = column(Kind.NUMBER, scope.own());
    String aggregate = dice.oneOf("sum(%s)", "count(%s)", "min(%s)", "max(%s)").formatted(number);
    if (byRow) {
      String over = " OVER (" + partition + orderBy(RandomValue.texts(scope.own()));
      String frame =
          dice.oneOf(
              "1 PRECEDING AND 1 FOLLOWING",
              "UNBOUNDED PRECEDING AND CURRENT ROW",
              "CURRENT ROW AND UNBOUNDED FOLLOWING",
              "2 PRECEDING AND 1 PRECEDING");
      String framed = dice.oneOf(aggregate, aggregate, "first_value(%s)", "last_value(%s)");
      return dice.chance(40)
          ? framed.formatted(number) + over + " ROWS BETWEEN " + frame + ")"
          : dice.oneOf("row_number()", "row_number()", "ntile(3)", "lag(%s)", "lead(%s, 2)")
                  .formatted(number)
              + over
              + ")";
    } else if (dice.chance(30)) {
      return aggregate + " OVER (" + partition + ")";
    } else if (dice.chance(20)) {
      String range = dice.oneOf("1 PRECEDING AND 1 FOLLOWING", "CURRENT ROW AND 2 FOLLOWING");
      // Hive measures the distance between decimals in whole numbers.
      String order =
          orderBy(List.of("CAST(floor(" + column(Kind.NUMBER, scope.own()) + ") AS int)"));
      return aggregate + " OVER (" + partition + order + " RANGE BETWEEN " + range + ")";
    }
    String order = orderBy(List.of(dice.pick(scope.own()).sql()));
    return dice.oneOf("rank()", "dense_rank()", aggregate) + " OVER (" + partition + order + ")";
  }

  String orderBy(List<String> keys) {
    return keys.stream()
        .map(key -> key + dice.oneOf("", " DESC") + dice.oneOf(" NULLS FIRST", " NULLS LAST"))
        .collect(Collectors.joining(", ", "ORDER BY ", ""));
  }

  private String simple(VisibleColumns scope) {
    Kind kind = kind();
    String value = value(kind, scope);
    String negation = dice.chance(30) ? " NOT" : "";
    String test =
        switch (dice.below(10)) {
          case 0, 1 -> dice.oneOf(" IS NULL", " IS NOT NULL");
          case 2 -> {
            List<String> list = dice.some(3, () -> dice.chance(10) ? "NULL" : constant(kind));
            yield negation + " IN (" + String.join(", ", list) + ")";
          }
          case 3 ->
              kind == Kind.TEXT
                  ? negation + dice.oneOf(" LIKE 'a%'", " LIKE '%a'", " LIKE '_'")
                  : negation + " BETWEEN " + dice.below(3) + " AND " + operand(kind, scope);
          default -> comparator() + operand(kind, scope);
        };
    return "(" + value + test + ")";
  }

  /** It uses a column of these rows, or the aggregate would belong to an outer query. */
  private String argument(Kind kind, VisibleColumns scope) {
    if (dice.chance(8)) {
      return "CASE WHEN " + simple(scope) + " THEN " + column(kind, scope.own()) + " END";
    }
    return dice.chance(80) ? column(kind, scope.own()) : value(kind, scope);
  }

  private String operand(Kind kind, VisibleColumns scope) {
    return dice.chance(55) ? constant(kind) : value(kind, scope);
  }

  private String comparator() {
    return dice.oneOf(" = ", " <> ", " < ", " <= ", " > ", " >= ");
  }

  private String column(Kind kind, List<RandomValue> among) {
    List<RandomValue> fitting = among.stream().filter(each -> each.kind() == kind).toList();
    return fitting.isEmpty() ? constant(kind) : dice.pick(fitting).sql();
  }

  private String constant(Kind kind) {
    return kind == Kind.TEXT ? textConstant(dice) : dice.below(5) + (dice.chance(10) ? ".5" : "");
  }
}
