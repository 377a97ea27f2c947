package dev.skep.qtests.changes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table as a list of rows, which makes random statements and applies them to itself. */
final class ModelTable {
  private static final int IDS = 40;

  /** A statement, with the rows that it must report: null for none, -1 if it must fail. */
  record Change(String sql, @Nullable Long rowsChanged) {}

  private record Row(int id, @Nullable String name, @Nullable Integer amount, int part) {
    String sql() {
      return "(%s, %s, %s, %s)"
          .formatted(
              id,
              name == null ? "CAST(NULL AS string)" : "'" + name + "'",
              amount == null ? "CAST(NULL AS int)" : amount,
              part);
    }

    Row with(@Nullable String newName, @Nullable Integer newAmount) {
      return new Row(id, newName, newAmount, part);
    }

    @Override
    public String toString() {
      return id + "\t" + name + "\t" + amount + "\t" + part;
    }
  }

  /** Unknown counts as false. */
  private record Condition(String sql, Predicate<Row> holds) {}

  private final Random random;
  private List<Row> rows = new ArrayList<>();

  ModelTable(Random random) {
    this.random = random;
  }

  List<String> sortedRows() {
    return rows.stream().map(Row::toString).sorted().toList();
  }

  Change next() {
    return switch (rows.size() < 5 ? 0 : random.nextInt(7)) {
      case 0 -> insert();
      case 1, 2 -> update();
      case 3 -> delete();
      default -> merge();
    };
  }

  private Change insert() {
    List<Row> added = someRows(25);
    rows.addAll(added);
    return new Change("INSERT INTO t VALUES " + values(added), null);
  }

  private Change update() {
    Condition where = condition("t");
    int step = random.nextInt(60) - 30;
    long count = rows.stream().filter(where.holds).count();
    rows.replaceAll(
        row ->
            where.holds.test(row)
                ? row.with(
                    row.name == null ? "new" : null, row.amount == null ? null : row.amount + step)
                : row);
    return new Change(
        "UPDATE t SET name = if(name IS NULL, 'new', NULL), amount = amount + %s WHERE %s"
            .formatted(step, where.sql),
        count);
  }

  private Change delete() {
    Condition where = condition("t");
    long before = rows.size();
    rows.removeIf(where.holds);
    return new Change("DELETE FROM t WHERE " + where.sql, before - rows.size());
  }

  private Change merge() {
    List<Row> source = someRows(12);
    if (random.nextInt(6) > 0) {
      Set<Integer> seen = new HashSet<>();
      source.removeIf(row -> !seen.add(row.id));
    }
    int clauses = 1 + random.nextInt(7);
    Condition deleting = (clauses & 1) == 0 ? null : condition("t");
    Condition updating = (clauses & 2) == 0 ? null : condition("s");
    Condition inserting = (clauses & 4) == 0 ? null : condition("s");
    String sql =
        "MERGE INTO t USING (VALUES %s) s (id, name, amount, part) ON t.id = s.id"
                .formatted(values(source))
            + when("MATCHED", deleting, "DELETE")
            + when("MATCHED", updating, "UPDATE SET name = s.name, amount = s.amount")
            + when("NOT MATCHED", inserting, "INSERT VALUES (s.id, s.name, s.amount, s.part)");
    List<Row> after = new ArrayList<>();
    long count = 0;
    for (Row row : rows) {
      List<Row> matches = source.stream().filter(other -> other.id == row.id).toList();
      if (matches.size() > 1 && (deleting != null || updating != null)) {
        return new Change(sql, -1L);
      } else if (!matches.isEmpty() && applies(deleting, row)) {
        count++;
      } else if (!matches.isEmpty() && applies(updating, matches.get(0))) {
        after.add(row.with(matches.get(0).name, matches.get(0).amount));
        count++;
      } else {
        after.add(row);
      }
    }
    for (Row row : source) {
      if (applies(inserting, row) && rows.stream().noneMatch(other -> other.id == row.id)) {
        after.add(row);
        count++;
      }
    }
    rows = after;
    return new Change(sql, count);
  }

  private static boolean applies(@Nullable Condition clause, Row row) {
    return clause != null && clause.holds.test(row);
  }

  private static String when(String side, @Nullable Condition clause, String action) {
    return clause == null ? "" : " WHEN %s AND %s THEN %s".formatted(side, clause.sql, action);
  }

  private Condition condition(String alias) {
    int number = random.nextInt(IDS);
    Set<Integer> idsInPart =
        rows.stream()
            .filter(row -> row.part == number % 3)
            .map(Row::id)
            .collect(Collectors.toSet());
    Condition chosen =
        switch (random.nextInt(7)) {
          case 0 -> new Condition("true", row -> true);
          case 1 -> new Condition("@.id % 3 = " + number % 3, row -> row.id % 3 == number % 3);
          case 2 -> new Condition("@.part = " + number % 3, row -> row.part == number % 3);
          case 3 -> new Condition("@.name IS NULL", row -> row.name == null);
          case 4 -> new Condition("@.id > " + number, row -> row.id > number);
          case 5 ->
              new Condition(
                  "@.amount < " + number, row -> row.amount != null && row.amount < number);
          default ->
              new Condition(
                  "@.id IN (SELECT u.id FROM t u WHERE u.part = " + number % 3 + ")",
                  row -> idsInPart.contains(row.id));
        };
    return new Condition(chosen.sql.replace("@", alias), chosen.holds);
  }

  private List<Row> someRows(int most) {
    List<Row> some = new ArrayList<>();
    for (int i = random.nextInt(most); i >= 0; i--) {
      some.add(
          new Row(
              random.nextInt(IDS),
              random.nextInt(5) == 0 ? null : "n" + random.nextInt(100),
              random.nextInt(5) == 0 ? null : random.nextInt(80),
              random.nextInt(3)));
    }
    return some;
  }

  private static String values(List<Row> some) {
    return some.stream().map(Row::sql).collect(Collectors.joining(", "));
  }
}
