package dev.skep.qtests.random;

import dev.skep.qtests.random.RandomValue.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a query whose rows, as a multiset, follow from the tables alone. */
final class RandomQueries {
  private final Dice dice;
  private final RandomExpressions expressions;
  private final List<RandomSource> tables = new ArrayList<>(RandomTables.sources());

  private RandomQueries(long seed) {
    dice = new Dice(seed);
    expressions = new RandomExpressions(dice, this);
  }

  static String generate(long seed) {
    return new RandomQueries(seed).statement();
  }

  private String statement() {
    String with = "";
    if (dice.chance(15)) {
      RandomSource common = derived(new VisibleColumns(List.of(), List.of(), dice.below(2)));
      with = "WITH common AS " + common.sql() + " ";
      tables.addAll(
          Collections.nCopies(2 * tables.size(), new RandomSource("common", common.columns())));
    }
    VisibleColumns top = new VisibleColumns(List.of(), List.of(), dice.chance(65) ? 1 : 2);
    return with + query(dice.some(3, expressions::kind), top);
  }

  /** Its columns are named c0, c1 and so on. */
  String query(List<Kind> kinds, VisibleColumns scope) {
    if (dice.chance(8)) {
      String operator =
          dice.oneOf(" UNION", " UNION", " INTERSECT", " EXCEPT") + dice.oneOf(" ", " ALL ");
      return select(kinds, scope) + operator + select(kinds, scope);
    }
    String select = select(kinds, scope);
    return dice.chance(10) ? limited(select, kinds.size(), 1 + dice.below(4)) : select;
  }

  /** A query of at most one row. */
  String scalar(Kind kind, VisibleColumns scope) {
    if (dice.chance(25)) {
      return limited(select(List.of(kind), scope), 1, 1);
    }
    RandomSource from = from(scope);
    VisibleColumns rows = scope.with(from.columns());
    String body = " FROM " + from.sql() + where(rows);
    Supplier<RandomValue> aggregate =
        () -> new RandomValue(expressions.aggregate(kind, rows), kind, false);
    RandomValue first = aggregate.get();
    String value =
        dice.chance(75)
            ? first.sql()
            : "coalesce("
                + first.sql()
                + ", "
                + expressions.value(kind, rows.with(List.of(aggregate.get())))
                + ")";
    String having =
        dice.chance(12)
            ? " HAVING " + expressions.condition(rows.with(List.of(aggregate.get())))
            : "";
    return "SELECT " + value + body + having;
  }

  private String limited(String select, int columns, int count) {
    String order = expressions.orderBy(IntStream.range(0, columns).mapToObj(i -> "c" + i).toList());
    return select + " " + order + " LIMIT " + count + (dice.chance(20) ? " OFFSET 1" : "");
  }

  private String select(List<Kind> kinds, VisibleColumns scope) {
    RandomSource from = from(scope);
    VisibleColumns rows = scope.with(from.columns());
    String body = " FROM " + from.sql() + where(rows);
    if (dice.chance(25)) {
      return grouped(kinds, rows, body);
    }
    List<String> values = new ArrayList<>();
    for (Kind kind : kinds) {
      boolean window = kind == Kind.NUMBER && dice.chance(10);
      // Two orders could number equal rows differently, so only the first column has one.
      values.add(
          window
              ? expressions.window(rows, values.isEmpty() && dice.chance(60))
              : expressions.value(kind, rows));
    }
    if (dice.chance(5)) {
      // Without another window, the order among equal rows cannot show.
      boolean alone = values.stream().noneMatch(value -> value.contains(" OVER "));
      body +=
          " QUALIFY "
              + expressions.window(rows, alone)
              + dice.oneOf(" = 1", " <= 2", " < 4", " > 1");
    }
    return "SELECT " + (dice.chance(12) ? "DISTINCT " : "") + named(values) + body;
  }

  private String grouped(List<Kind> kinds, VisibleColumns rows, String body) {
    List<RandomValue> keys =
        dice.chance(20)
            ? List.of()
            : dice.some(3, () -> dice.pick(rows.own())).stream().distinct().toList();
    List<RandomValue> results = new ArrayList<>(keys);
    results.addAll(
        dice.some(4, expressions::kind).stream()
            .map(kind -> new RandomValue(expressions.aggregate(kind, rows), kind, false))
            .toList());
    String list = String.join(", ", RandomValue.texts(keys));
    String groupBy = keys.isEmpty() ? "" : " GROUP BY " + list;
    if (!keys.isEmpty() && dice.chance(25)) {
      String sets = "GROUPING SETS ((%s), (" + keys.get(0).sql() + "), ())";
      groupBy =
          " GROUP BY "
              + dice.oneOf("ROLLUP (%s)", "CUBE (%s)", keys.size() > 1 ? sets : "ROLLUP (%s)")
                  .formatted(list);
      results.add(new RandomValue("grouping(" + keys.get(0).sql() + ")", Kind.NUMBER, false));
    }
    VisibleColumns groups = rows.with(results);
    List<String> values = new ArrayList<>();
    for (Kind kind : kinds) {
      boolean mustAggregate = keys.isEmpty() && values.isEmpty();
      if (mustAggregate) {
        values.add(expressions.aggregate(kind, rows));
      } else if (kind == Kind.NUMBER && dice.chance(8)) {
        values.add(expressions.window(groups, false));
      } else {
        values.add(expressions.value(kind, groups));
      }
    }
    String having = dice.chance(25) ? " HAVING " + expressions.condition(groups) : "";
    return "SELECT " + named(values) + body + groupBy + having;
  }

  private String where(VisibleColumns rows) {
    List<String> terms = new ArrayList<>();
    while (!rows.outer().isEmpty() && dice.chance(terms.isEmpty() ? 60 : 20)) {
      terms.add(expressions.link(rows.own(), rows.outer()));
    }
    if (dice.chance(10)) {
      terms.add(expressions.link(rows.own(), rows.own()));
    }
    if (dice.chance(rows.depth() > 0 ? 65 : 35)) {
      terms.add(expressions.condition(rows));
    }
    return terms.isEmpty() ? "" : " WHERE " + String.join(" AND ", terms);
  }

  private RandomSource from(VisibleColumns scope) {
    RandomSource joined = source(scope);
    for (int joins = 0; joins < 4 && dice.chance(scope.depth() > 0 ? 42 : 20); joins++) {
      RandomSource next = source(scope);
      List<RandomValue> both =
          Stream.concat(joined.columns().stream(), next.columns().stream()).toList();
      if (dice.chance(5)) {
        joined = new RandomSource(joined.sql() + " CROSS JOIN " + next.sql(), both);
        continue;
      }
      String kind =
          dice.oneOf("", "", "", "LEFT ", "LEFT ", "RIGHT ", "FULL ", "LEFT SEMI ", "LEFT ANTI ");
      String on = expressions.link(joined.columns(), next.columns());
      if (dice.chance(30)) {
        VisibleColumns pairs =
            new VisibleColumns(
                both,
                kind.isEmpty() ? scope.outer() : List.of(),
                dice.chance(30) ? scope.depth() : 0);
        on += (dice.chance(90) ? " AND " : " OR ") + expressions.condition(pairs);
      }
      boolean filters = kind.contains("SEMI") || kind.contains("ANTI");
      joined =
          new RandomSource(
              joined.sql() + " " + kind + "JOIN " + next.sql() + " ON " + on,
              filters ? joined.columns() : both);
    }
    return joined;
  }

  private RandomSource source(VisibleColumns scope) {
    RandomSource source =
        scope.depth() > 0 && dice.chance(25) ? derived(scope.below()) : dice.pick(tables);
    return source.as(dice.name("t"));
  }

  private RandomSource derived(VisibleColumns scope) {
    List<Kind> kinds = new ArrayList<>(List.of(Kind.NUMBER));
    kinds.addAll(dice.some(2, expressions::kind));
    List<RandomValue> columns =
        IntStream.range(0, kinds.size())
            .mapToObj(i -> new RandomValue("c" + i, kinds.get(i), true))
            .toList();
    return new RandomSource("(" + query(kinds, scope) + ")", columns);
  }

  private static String named(List<String> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> values.get(i) + " AS c" + i)
        .collect(Collectors.joining(", "));
  }
}
