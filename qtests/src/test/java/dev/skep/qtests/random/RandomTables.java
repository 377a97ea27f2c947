package dev.skep.qtests.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few small tables with many NULLs and repeated values, in several formats. */
final class RandomTables {
  private static final String COLUMNS =
      "id int, a int, b bigint, d decimal(4,1), w decimal(20,2), s string";

  private record Shape(String name, int rows, int nullPercent, String storage) {}

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("few", 5, 0, ""),
          new Shape("many", 24, 15, "STORED AS PARQUET"),
          new Shape("sparse", 9, 45, "STORED AS ORC"),
          new Shape("parted", 14, 15, "PARTITIONED BY (p int)"),
          new Shape("vacant", 0, 0, ""));

  private RandomTables() {}

  /** The tables, each as often as it should be picked. */
  static List<RandomSource> sources() {
    List<RandomSource> sources = new ArrayList<>();
    for (Shape shape : SHAPES) {
      List<RandomValue> columns =
          new ArrayList<>(List.of(new RandomValue("s", RandomValue.Kind.TEXT, true)));
      for (String name : List.of("id", "a", "b", "d", "w", "p")) {
        columns.add(new RandomValue(name, RandomValue.Kind.NUMBER, true));
      }
      sources.addAll(
          Collections.nCopies(shape.rows == 0 ? 1 : 6, new RandomSource(shape.name, columns)));
    }
    return sources;
  }

  /** The statements that make the tables, with their storage clauses or without. */
  static List<String> statements(boolean stored) {
    Dice dice = new Dice(1);
    List<String> statements = new ArrayList<>();
    for (Shape shape : SHAPES) {
      String storage = stored ? shape.storage : "";
      String last = storage.startsWith("PARTITIONED") ? "" : ", p int";
      statements.add("CREATE TABLE " + shape.name + " (" + COLUMNS + last + ") " + storage);
      if (shape.rows > 0) {
        statements.add(
            IntStream.range(0, shape.rows)
                .mapToObj(id -> row(id, shape.nullPercent, dice))
                .collect(Collectors.joining(", ", "INSERT INTO " + shape.name + " VALUES ", "")));
      }
    }
    return statements;
  }

  private static String row(int id, int nullPercent, Dice dice) {
    return Stream.of(
            dice.below(5),
            dice.below(8) - 1,
            dice.below(4) + dice.oneOf(".0", ".0", ".5"),
            dice.below(5) + dice.oneOf(".00", ".00", ".25"),
            RandomExpressions.textConstant(dice),
            dice.below(3))
        .map(value -> dice.chance(nullPercent) ? "NULL" : value.toString())
        .collect(Collectors.joining(", ", "(" + id + ", ", ")"));
  }
}
